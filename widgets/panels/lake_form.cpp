#include "panels/lake_form.h"

#include "base/height_at.h"
#include "editing/shores.h"
#include "project/ground_edits.h"
#include "tools/reach_parameters.h"

namespace thalweg {

const WaterArea* selectedLake(const Session& session) {
    const RiverNetwork& network = session.map().network();
    const std::optional<Point>& point = session.selection().shore;
    const auto shore = point ? nearestShore(network, *point, anchorRangeMetres) : std::nullopt;
    const int lake = point ? lakeNear(network, *point, anchorRangeMetres) : -1;
    const bool isOwn = !shore || (shore->area == lake && shore->ring == 0);
    return lake >= 0 && isOwn ? network.areas[lake].get() : nullptr;
}

void showLake(const Session& session, ParameterForm& form) {
    const WaterArea& lake = *selectedLake(session);
    form.setParameters(
        {{.name = "name", .defaultValue = ""},
         {.name = "kind",
          .defaultValue = "lake",
          .help = "A sea stands at 0 m unless its level is set, and its coast is not carved.",
          .choices = {"lake", "sea"}},
         {.name = "level",
          .defaultValue = Numbers(),
          .unit = "m",
          .least = lowestGroundMetres,
          .greatest = highestGroundMetres,
          .help = "The water surface stands at this height. Left empty, a drawn lake takes the "
                  "height of its shore, and a filled lake the height at which it would overflow.",
          .count = 1},
         depthParameter("The lake is this deep at its deepest point. Left empty, the depth comes "
                        "from the lake's size or from the terrain.",
                        "automatic")});
    form.field("name").setValue(lake.name);
    form.field("kind").setValue(lake.kind == AreaKind::Sea ? "sea" : "lake");
    form.field("depth").setValue(lake.depth.value_or(0));
    form.field("level").setValue(lake.level ? Numbers{std::round(*lake.level * 1000) / 1000}
                                            : Numbers());
    const auto sourceOf = [](bool isSet) {
        return isSet ? std::nullopt : std::optional(ValueSource::WorkedOut);
    };
    form.setSource("level", sourceOf(lake.level.has_value()));
    form.setSource("depth", sourceOf(lake.depth.has_value()));
    const auto world = session.world();
    const WaterLevels* levels = world ? world->water->levels.get() : nullptr;
    if (const int pool =
            levels != nullptr ? levels->poolAt(lake.polygon.front().front(), true) : -1;
        pool >= 0 && !lake.level) {
        form.field("level").setBlank(QString::number(levels->pools[pool].level, 'f', 2));
    }
}

Change settingOfLake(const Session& session, const std::string& name, const ParameterValue& value) {
    DescribeLake edit{*session.selection().shore};
    if (name == "name") {
        edit.title = std::get<std::string>(value);
    } else if (name == "kind") {
        edit.sea = std::get<std::string>(value) == "sea";
    } else if (name == "depth") {
        edit.depth = std::get<double>(value);
    } else if (const auto& numbers = std::get<Numbers>(value); numbers.empty()) {
        edit.clearsLevel = true;
    } else {
        edit.level = numbers.front();
    }
    return [edit, evaluator = session.evaluator()](Document document) {
        return withLakeDescribed(std::move(document), edit, *evaluator);
    };
}

} // namespace thalweg
