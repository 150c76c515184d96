#include "editing/merging.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

struct SettledNetwork : RiverNetwork {
    std::size_t bytes() const {
        std::size_t total = 0;
        for (const auto& reach : reaches) {
            total += sizeof(Reach) + bytesOf(reach->points);
        }
        return total;
    }
};

/// Fixes what each reach carries by itself, so that water from the other network adds to it. The
/// result has its own sizes under the settings of the first network, which the merged one takes.
SettledNetwork settledUnder(const Rivers& rivers, const SizeSettings& first) {
    const SizeSettings& own = rivers.sizes;
    const bool isSizedAlike =
        own.widthScale == first.widthScale && own.leastWidth == first.leastWidth;
    SettledNetwork network{*rivers.network};
    if (isSizedAlike && own.dischargeScale == first.dischargeScale &&
        own.isSurveyed == first.isSurveyed &&
        std::ranges::all_of(network.reaches,
                            [](const auto& reach) { return reach->settled.has_value(); })) {
        return network;
    }
    SizeSettings usual = own;
    usual.stage = 1;
    const Hydraulics solved = solveHydraulics(network, {}, usual);
    for (std::size_t index = 0; index < solved.flows.size(); ++index) {
        const ReachFlow& flow = solved.flows[index];
        auto reach = std::make_shared<Reach>(*network.reaches[index]);
        reach->settled = {flow.discharge.in / first.dischargeScale,
                          flow.discharge.out / first.dischargeScale};
        reach->width = isSizedAlike ? reach->width : flow.width / first.widthScale;
        reach->isSurveyed = flow.isSurveyed;
        network.reaches[index] = std::move(reach);
    }
    return network;
}

std::shared_ptr<const NodeValue> evaluateMerge(const NodeContext& context) {
    auto rivers = std::make_shared<Rivers>(*context.input<Rivers>("rivers"));
    const auto other = context.input<Rivers>("other");
    if (!other) {
        return rivers;
    }
    const auto settled = [&](const char* input) {
        return context.caches.shapes.make(
            hashOf("settled network", context.inputs.at(input).key, rivers->sizes.dischargeScale,
                   rivers->sizes.widthScale, rivers->sizes.leastWidth, rivers->sizes.isSurveyed),
            [&] { return settledUnder(*context.input<Rivers>(input), rivers->sizes); });
    };
    if (!other->network->reaches.empty() || !other->network->areas.empty()) {
        rivers->network = std::make_shared<RiverNetwork>(
            merged(*settled("rivers"), *settled("other"), context.number("snap")));
    }
    std::ranges::copy(other->pins, std::back_inserter(rivers->pins));
    std::ranges::copy(other->problems, std::back_inserter(rivers->problems));
    rivers->addObstacles(other->obstacles);
    rivers->meshes = std::make_shared<UserMeshes>(rivers->meshes->with(*other->meshes));
    rivers->wereFound = rivers->wereFound && other->wereFound;
    return rivers;
}

} // namespace

const NodeType& mergeNode() {
    static const NodeType type{
        .name = "merge",
        .title = "Merge rivers",
        .help = "Combines two river networks. A river that joins another adds its water to it. The "
                "first network's smoothing and rounding apply to all banks.",
        .inputs = {{"rivers", Rivers::kind}, {"other", Rivers::kind, false}},
        .output = Rivers::kind,
        .parameters =
            {{.name = "snap",
              .defaultValue = 10.0,
              .unit = "m",
              .least = 0,
              .greatest = 1e4,
              .help = "A river that ends this close to a river of the other network, or between "
                      "its banks, is joined to it. At 0, only ends that coincide are joined.",
              .label = "Snap distance"}},
        .evaluate = evaluateMerge};
    return type;
}

} // namespace thalweg
