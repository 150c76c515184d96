#include "fields/combing.h"
#include "node_data/comb_data.h"
#include "nodes/node_types.h"
#include "setups/dry_strokes.h"
#include "values/values.h"

namespace thalweg {
namespace {

std::shared_ptr<const NodeValue> evaluateComb(const NodeContext& context) {
    const auto input = context.input<Water>("water");
    FlowModifiers modifiers;
    Problems problems;
    for (CombStroke stroke : context.data<CombData>().strokes) {
        stroke.strength *= context.number("amount");
        if (!context.before && !reachesWater(input->field, stroke.points, stroke.radius)) {
            problems.push_back({"dry-stroke",
                                "A stroke of the comb touches no water, and does nothing.",
                                stroke.points.front()});
        }
        modifiers.push_back(std::make_shared<Combing>(std::move(stroke)));
    }
    const auto water = input->derived();
    water->field = input->field.withModifiers(modifiers);
    std::ranges::move(problems, std::back_inserter(water->problems));
    return water;
}

} // namespace

const NodeType& combNode() {
    static const NodeType type{
        .name = "comb",
        .title = "Flow comb",
        .help = "Stores the strokes of the Comb tool, which steer the current, change its speed, "
                "and make whirlpools and calm pools. The discharge stays the same.",
        .inputs = {{"water", Water::kind}},
        .output = Water::kind,
        .parameters = {{"amount", 1.0, "", 0, 1,
                        "This multiplies the strength of every comb stroke. At 0 the strokes have "
                        "no effect."}},
        .evaluate = evaluateComb,
        .readData = CombData::fromJson};
    return type;
}

} // namespace thalweg
