#include "node_data/brush_data.h"
#include "node_data/common_parameters.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

std::shared_ptr<const NodeValue> evaluateReeds(const NodeContext& context) {
    const auto water = context.input<Water>("water")->derived();
    const auto paint = paintOf(context.node);
    water->scatter.plants.push_back(
        {{context.number("density"), context.number("fastest"), context.number("reed_height"),
          context.number("grass_height"), context.number("band"), context.number("seed"),
          paintedExtentOf(context.node, *paint)},
         paint});
    return water;
}

} // namespace

const NodeType& reedsNode() {
    constexpr PlantSettings usual;
    static const NodeType type{
        .name = "reeds",
        .title = "Reeds",
        .leading = {"density", "reed_height", "grass_height", "where"},
        .help = "Grows reeds in slow, shallow water along the banks, with clumps of grass behind "
                "them. The plants lean downstream.",
        .inputs = {{"water", Water::kind}},
        .output = Water::kind,
        .parameters = {{"density", usual.density, "1/m²", 0.05, 40,
                        "This many clumps grow on each square metre in the best spots."},
                       {.name = "fastest",
                        .defaultValue = usual.fastest,
                        .unit = "m/s",
                        .least = 0.05,
                        .greatest = 10,
                        .help = "Reeds do not grow where the current a metre from the bank is "
                                "faster than this. Grass tolerates twice this speed.",
                        .label = "Fastest current"},
                       {.name = "reed_height",
                        .defaultValue = usual.reedHeight,
                        .unit = "m",
                        .least = 0.1,
                        .greatest = 4,
                        .help = "Reeds grow this tall, and stand in water up to half this deep.",
                        .zeroMeans = "none"},
                       {.name = "grass_height",
                        .defaultValue = usual.grassHeight,
                        .unit = "m",
                        .least = 0.05,
                        .greatest = 2,
                        .help = "Clumps of grass grow this tall.",
                        .zeroMeans = "none"},
                       {.name = "band",
                        .defaultValue = usual.band,
                        .unit = "m",
                        .least = 0.2,
                        .greatest = 5,
                        .help = "Plants grow up to this far from the water's edge.",
                        .label = "Strip width"},
                       seedParameter(usual.seed,
                                     "Each seed gives a different arrangement of plants."),
                       whereParameter(),
                       extentParameter("Leave it empty to plant all the banks.")},
        .evaluate = evaluateReeds,
        .readData = BrushData::fromJson};
    return type;
}

} // namespace thalweg
