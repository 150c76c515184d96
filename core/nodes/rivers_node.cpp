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
        .help = "Holds the river network: its centre lines, and any mapped water areas, whose "
                "outlines become the banks.",
        .output = Rivers::kind,
        .parameters =
            {
                {.name = "files",
                 .defaultValue = Paths(),
                 .help = "These GIS files are read again when you re-import.",
                 .label = "Source files"},
                {"discharge_scale", 1.0, "", 0.001, 1000,
                 "This multiplies every discharge that is not pinned. The channel grows or shrinks "
                 "to match."},
                {.name = "stage",
                 .defaultValue = 1.0,
                 .least = 0.01,
                 .greatest = 20,
                 .help = "This multiplies every discharge without resizing the channel. Above 1 "
                         "the river runs high, and below 1 its shallows dry out.",
                 .label = "Flood or drought"},
                {.name = "bed",
                 .defaultValue = "carved",
                 .help = "Choose carved to cut a bed into the terrain. Choose surveyed if the "
                         "terrain already includes the river bed, so that the water finds its own "
                         "level and shoreline.",
                 .choices = {"carved", "surveyed"}},
                {"width_scale", 1.0, "", 0.1, 20,
                 "This multiplies the width of every river that is drawn from a centre line."},
                {.name = "least_width",
                 .defaultValue = SizeSettings().leastWidth,
                 .unit = "m",
                 .least = 0.05,
                 .greatest = 1000,
                 .help = "A river whose width is estimated is never narrower than this.",
                 .label = "Minimum width"},
                {"smoothing", 1.0, "", 0.25, 4, "Higher values smooth the centre lines more."},
                {.name = "rounding",
                 .defaultValue = 1.0,
                 .unit = "widths",
                 .least = 0,
                 .greatest = greatestRoundingWidths,
                 .help = "Where rivers meet, the corners are rounded for this many river widths "
                         "along each bank.",
                 .label = "Junction rounding"},
            },
        .evaluate = evaluateRivers,
        .readData = RiverData::fromJson};
    return type;
}

} // namespace thalweg
