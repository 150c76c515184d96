#include "node_data/brush_data.h"
#include "node_data/common_parameters.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

std::shared_ptr<const NodeValue> evaluatePebbles(const NodeContext& context) {
    const auto water = context.input<Water>("water")->derived();
    const auto paint = paintOf(context.node);
    water->scatter.pebbles.push_back(
        {{context.number("size"), context.number("sorting"), context.number("beach"),
          context.number("pattern"), context.number("seed"), paintedExtentOf(context.node, *paint)},
         paint});
    return water;
}

} // namespace

const NodeType& pebblesNode() {
    constexpr PebbleSettings usual;
    static const NodeType type{
        .name = "pebbles",
        .title = "Pebbles",
        .leading = {"size", "beach", "where"},
        .help = "Covers the bed with pebbles that lie along the flow, and are coarser where it is "
                "fast.",
        .inputs = {{"water", Water::kind}},
        .output = Water::kind,
        .parameters =
            {{"size", usual.size, "m", 0.05, 1.5, "Their length in a current of 1 m/s."},
             {"sorting", usual.sorting, "", 0, 3, "How much that grows with the current."},
             {"beach", usual.beach, "m", 0, 4, "How far they go on over land."},
             {"pattern", usual.pattern, "", 0, 3,
              "The contrast between their pale and dark patches."},
             seedParameter(usual.seed, "Each gives other pebbles."),
             whereParameter(),
             extentParameter(
                 "Nothing means all the water. Where two nodes overlap, the later has the bed.")},
        .evaluate = evaluatePebbles,
        .readData = BrushData::fromJson};
    return type;
}

} // namespace thalweg
