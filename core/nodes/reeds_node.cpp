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
        .help = "Reeds in the shallows of slow banks, and clumps of grass behind them. They lean "
                "downstream.",
        .inputs = {{"water", Water::kind}},
        .output = Water::kind,
        .parameters = {{"density", usual.density, "1/m²", 0.05, 40,
                        "Clumps, where they grow best."},
                       {"fastest", usual.fastest, "m/s", 0.05, 10,
                        "The current a metre off the bank in which no more reeds grow. Grass bears "
                        "twice that."},
                       {.name = "reed_height",
                        .defaultValue = usual.reedHeight,
                        .unit = "m",
                        .least = 0.1,
                        .greatest = 4,
                        .help = "They stand in water up to half as deep.",
                        .zeroMeans = "none"},
                       {.name = "grass_height",
                        .defaultValue = usual.grassHeight,
                        .unit = "m",
                        .least = 0.05,
                        .greatest = 2,
                        .help = "Of a clump.",
                        .zeroMeans = "none"},
                       {"band", usual.band, "m", 0.2, 5, "How far they go from the water's edge."},
                       seedParameter(usual.seed, "Each gives other beds."),
                       whereParameter(),
                       extentParameter("Nothing means all the banks.")},
        .evaluate = evaluateReeds,
        .readData = BrushData::fromJson};
    return type;
}

} // namespace thalweg
