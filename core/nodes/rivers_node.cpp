#include "node_data/common_parameters.h"
#include "node_data/river_data.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

Point firstHiddenPlace(const RiverNetwork& network) {
    const auto isHidden = [](const auto& part) {
        return part->toggles.isHidden;
    };
    if (const auto reach = std::ranges::find_if(network.reaches, isHidden);
        reach != network.reaches.end()) {
        return (*reach)->points.front();
    }
    const auto area = std::ranges::find_if(network.areas, isHidden);
    return area != network.areas.end()
               ? (*area)->polygon.front().front()
               : std::ranges::find_if(network.structures, &Toggles::isHidden, &Structure::toggles)
                     ->position;
}

std::shared_ptr<const NodeValue> evaluateRivers(const NodeContext& context) {
    auto rivers = std::make_shared<Rivers>();
    const auto& data = context.data<RiverData>();
    rivers->network = {context.node.data, &data.network()};
    rivers->problems = context.before ? Problems() : data.record().problems;
    if (auto shown = withoutHiddenParts(data.network())) {
        rivers->network = std::make_shared<RiverNetwork>(std::move(*shown));
        rivers->problems.push_back(
            hiddenProblem("rivers, lakes or structures", firstHiddenPlace(data.network())));
    }
    rivers->sizes = {context.number("discharge_scale"), context.number("width_scale"),
                     context.number("least_width"), context.number("stage"),
                     context.text("bed") == "surveyed"};
    rivers->banks = {context.number("smoothing"), context.number("rounding")};
    rivers->wereFound = holdsFoundRivers(context.node);
    return rivers;
}

} // namespace

const NodeType& riversNode() {
    static const NodeType type{
        .name = "rivers",
        .title = "Rivers",
        .leading = {"discharge_scale", "stage", "width_scale", "bed"},
        .help =
            "A river network: centre lines, and water areas that give the banks where they exist.",
        .output = Rivers::kind,
        .parameters =
            {
                {"files", Paths(), "", 0, 0, "The GIS files that a re-import reads."},
                {"discharge_scale", 1.0, "", 0.001, 1000,
                 "Multiplies every discharge that is not pinned. The channel grows with it."},
                {"stage", 1.0, "", 0.01, 20,
                 "Multiplies every discharge within the same channel. Low water bares the "
                 "shallows."},
                {.name = "bed",
                 .defaultValue = "carved",
                 .help =
                     "Surveyed means that the terrain holds the bed. Nothing is carved, and the "
                     "water finds its own level and shore.",
                 .choices = {"carved", "surveyed"}},
                {"width_scale", 1.0, "", 0.1, 20, "Multiplies the width of every centre line."},
                {"least_width", SizeSettings().leastWidth, "m", 0.05, 1000,
                 "No estimated width is less than this."},
                {"smoothing", 1.0, "", 0.25, 4, "Scales how much the centre lines are smoothed."},
                {"rounding", 1.0, "widths", 0, greatestRoundingWidths,
                 "How far along each bank the corners of a confluence are rounded."},
            },
        .evaluate = evaluateRivers,
        .readData = RiverData::fromJson};
    return type;
}

} // namespace thalweg
