#include "network/hydraulics.h"

#include "base/error.h"
#include "base/gravity.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "geometry/polyline.h"
#include "network/dead_ends.h"
#include "network/estimates.h"
#include "network/hydraulic_geometry.h"
#include "network/pins.h"

#include <set>

namespace thalweg {
namespace {

/// An estimated depth is never so shallow that the flow would be faster than this.
constexpr double greatestFroudeNumber = 0.7;

void requireNoCycle(const Hydraulics& hydraulics, const std::vector<int>& order) {
    const ReachGraph& graph = hydraulics.graph;
    if (order.size() == graph.junctions.size()) {
        return;
    }
    std::vector<bool> ordered(graph.junctions.size());
    for (const int junction : order) {
        ordered[junction] = true;
    }
    const auto stuck = std::ranges::find_if(graph.starts, [&](int at) { return !ordered[at]; });
    throw Error("The water above {} flows round in a circle. Reverse one reach of the loop.",
                describe(*hydraulics.network.reaches[stuck - graph.starts.begin()]));
}

void reportImbalances(Hydraulics& hydraulics, const std::vector<Discharge>& discharges) {
    constexpr double notableLoss = 0.9;
    constexpr double notableGain = 2;
    // The land beside a stream gives it up to this many m³/s for each metre.
    constexpr double greatestRunoff = 3e-4;
    for (int index = 0; index < std::ssize(discharges); ++index) {
        const Reach& reach = *hydraulics.network.reaches[index];
        const auto [in, out] = discharges[index];
        if (reach.discharge &&
            (out < notableLoss * in ||
             (out > notableGain * in && out - in > greatestRunoff * lengthOf(reach.points)))) {
            hydraulics.problems.push_back(
                {"unbalanced-discharge",
                 fmt::format("{:.4g} m³/s flow into {}, which passes on {:.4g} m³/s. The "
                             "difference is assumed to seep in or out through its bed. Pin its "
                             "discharge if that is wrong.",
                             in, describe(reach), out),
                 reach.points.front()});
        }
    }
}

ReachFlow sized(const Reach& reach, Discharge discharge, const SizeSettings& settings) {
    const double mean = (discharge.in + discharge.out) / 2;
    const double estimatedWidth = std::max(settings.leastWidth, widthForDischarge(mean));
    const double width = settings.widthScale * reach.width.value_or(estimatedWidth);
    const double calmDepth =
        std::cbrt(std::pow(mean / width / greatestFroudeNumber, 2) / standardGravity);
    const double estimatedDepth = std::max({leastDepthMetres, depthForDischarge(mean), calmDepth});
    return {.discharge = {discharge.in * settings.stage, discharge.out * settings.stage},
            .width = width,
            .depth = reach.depth.value_or(estimatedDepth),
            .isSurveyed = reach.isSurveyed.value_or(settings.isSurveyed)};
}

} // namespace

const char* nameOf(PinKind kind) {
    constexpr std::array names{"discharge", "share", "level"};
    return names[static_cast<int>(kind)];
}

std::string describe(const FlowPin& pin) {
    return fmt::format("The {} of {:g} pinned at x {:.1f}, y {:.1f}", nameOf(pin.kind), pin.value,
                       pin.position.x, pin.position.y);
}

double pinRange(double width) {
    constexpr double rangeWidths = 3;
    constexpr double leastMetres = 25;
    return std::max(leastMetres, rangeWidths * width);
}

std::size_t Hydraulics::bytes() const {
    constexpr std::size_t junctionListBytes = 64;
    return bytesOf(network.reaches, graph.junctions, graph.starts, graph.ends, flows) +
           junctionListBytes * graph.junctions.size();
}

Hydraulics balanceHydraulics(RiverNetwork network, const std::vector<FlowPin>& pins,
                             const SizeSettings& settings) {
    Hydraulics hydraulics{.network = std::move(network), .stage = settings.stage};
    hydraulics.graph = connect(hydraulics.network);
    const std::vector<int> order = downstreamOrder(hydraulics.graph);
    requireNoCycle(hydraulics, order);

    std::vector<Discharge> discharges = balance(
        hydraulics.graph, order,
        suppliesFromAttributes(hydraulics.network, hydraulics.graph, order, hydraulics.problems));
    for (Discharge& discharge : discharges) {
        discharge = {discharge.in * settings.dischargeScale,
                     discharge.out * settings.dischargeScale};
    }
    if (!pins.empty()) {
        discharges = applyPins(hydraulics, order, pins, discharges);
    }
    reportImbalances(hydraulics, discharges);
    const std::vector<bool> onLoop = reachesOnLoops(hydraulics.graph);
    hydraulics.flows.resize(discharges.size());
    parallelInRuns(discharges.size(), [&](std::size_t index) {
        hydraulics.flows[index] =
            sized(*hydraulics.network.reaches[index], discharges[index], settings);
        hydraulics.flows[index].onLoop = onLoop[index];
    });
    return hydraulics;
}

Hydraulics solveHydraulics(RiverNetwork network, const std::vector<FlowPin>& pins,
                           const SizeSettings& settings) {
    Hydraulics hydraulics = balanceHydraulics(std::move(network), pins, settings);
    reportDeadEnds(hydraulics);
    return hydraulics;
}

Hydraulics partOf(const Hydraulics& whole, const RiverNetwork& network,
                  const std::vector<int>& reaches) {
    constexpr double onLineMetres = 1;
    Hydraulics part{.stage = whole.stage};
    for (const int reach : reaches) {
        part.network.reaches.push_back(network.reaches[reach]);
        part.flows.push_back(whole.flows[reach]);
    }
    const Box bounds =
        network.structures.empty() ? Box() : boundsOf(part.network).grown(onLineMetres);
    std::ranges::copy_if(
        network.structures, std::back_inserter(part.network.structures),
        [&](const Structure& structure) {
            return bounds.contains(structure.position) &&
                   std::ranges::any_of(part.network.reaches, [&](const auto& reach) {
                       return distanceToLine(reach->points, structure.position) < onLineMetres;
                   });
        });
    part.graph = connect(part.network);
    return part;
}

std::vector<int> withNeighbours(const ReachGraph& graph, const std::vector<int>& reaches) {
    std::set<int> found;
    for (const int reach : reaches) {
        for (const int junction : {graph.starts[reach], graph.ends[reach]}) {
            std::ranges::copy(graph.reachesAt(junction), std::inserter(found, found.end()));
        }
    }
    return {found.begin(), found.end()};
}

} // namespace thalweg
