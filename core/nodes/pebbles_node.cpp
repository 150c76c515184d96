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
        .help = "Covers the bed with pebbles. They line up with the current, and are larger where "
                "it is fast.",
        .inputs = {{"water", Water::kind}},
        .output = Water::kind,
        .parameters =
            {{"size", usual.size, "m", 0.05, 1.5,
              "Pebbles are this long where the current is 1 m/s."},
             {.name = "sorting",
              .defaultValue = usual.sorting,
              .least = 0,
              .greatest = 3,
              .help = "Higher values make pebbles larger in fast water and smaller in slow water. "
                      "At 0 the current does not affect their size.",
              .label = "Size by current"},
             {.name = "beach",
              .defaultValue = usual.beach,
              .unit = "m",
              .least = 0,
              .greatest = 4,
              .help = "Pebbles continue this far onto the land.",
              .label = "Beach width"},
             {.name = "pattern",
              .defaultValue = usual.pattern,
              .least = 0,
              .greatest = 3,
              .help =
                  "Higher values strengthen the contrast between pale and dark patches of pebbles.",
              .label = "Patch contrast"},
             seedParameter(usual.seed, "Each seed gives a different arrangement of pebbles."),
             whereParameter(),
             extentParameter("Leave it empty to cover the whole bed. Where two Pebbles nodes "
                             "overlap, the later one is used.")},
        .evaluate = evaluatePebbles,
        .readData = BrushData::fromJson};
    return type;
}

} // namespace thalweg
