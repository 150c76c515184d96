#include "import/unmeasured_water.h"

#include "base/disjoint_sets.h"
#include "geometry/polyline.h"
#include "network/hydraulic_geometry.h"
#include "network/hydraulics.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

constexpr double minorBranchFraction = 0.1;

bool isMeasured(const Reach& reach) {
    return reach.id != 0 && (reach.discharge || reach.drainageArea);
}

/// The networks that were wholly drawn through water areas, and have no discharge.
std::vector<std::vector<int>> bareNetworksOf(const std::vector<Reach>& reaches,
                                             const ReachGraph& graph) {
    DisjointSets networks(reaches.size());
    for (int junction = 0; junction < std::ssize(graph.junctions); ++junction) {
        const std::vector<int> meeting = graph.reachesAt(junction);
        for (const int reach : meeting) {
            networks.join(meeting.front(), reach);
        }
    }
    std::vector<std::vector<int>> bare = networks.groups();
    std::erase_if(bare, [&](const std::vector<int>& network) {
        return std::ranges::any_of(
            network, [&](int reach) { return reaches[reach].id != 0 || reaches[reach].discharge; });
    });
    return bare;
}

struct KnownRivers {
    double greatestDischarge = 0;
    /// The median of their discharge over that which is usual for their width.
    double fullness = 1;
};

KnownRivers knownRiversOf(const std::vector<Reach>& reaches) {
    KnownRivers known;
    std::vector<double> ratios;
    for (const Reach& reach : reaches) {
        if (isMeasured(reach)) {
            const double discharge =
                reach.discharge.value_or(dischargeForDrainageArea(reach.drainageArea.value_or(0)));
            known.greatestDischarge = std::max(known.greatestDischarge, discharge);
            if (reach.width) {
                ratios.push_back(discharge / dischargeForWidth(*reach.width));
            }
        }
    }
    std::ranges::sort(ratios);
    known.fullness = ratios.empty() ? 1 : ratios[ratios.size() / 2];
    return known;
}

} // namespace

void sizeMinorBranches(std::vector<Reach>& reaches, const Declarations& declarations) {
    const auto isUnsized = [&](const Reach& reach) {
        return declarations.of(reach).isMinorBranch && !reach.discharge;
    };
    if (std::ranges::none_of(reaches, isUnsized)) {
        return;
    }
    const Hydraulics solved = solveHydraulics(makeNetwork(reaches));
    for (int index = 0; index < std::ssize(reaches); ++index) {
        const Junction& fork = solved.graph.above(index);
        double inflow = 0;
        for (const int branch : fork.outflows) {
            inflow += solved.flows[branch].discharge.in;
        }
        if (Reach& reach = reaches[index]; isUnsized(reach) && fork.isFork() && inflow > 0) {
            reach.drainageArea.reset();
            reach.streamOrder.reset();
            reach.typicalWidth = std::max(0.01, widthForDischarge(minorBranchFraction * inflow));
        }
    }
}

void sizeBareAreas(std::vector<Reach>& reaches, Problems& problems) {
    const KnownRivers known = knownRiversOf(reaches);
    const ReachGraph graph = connect(reaches);
    const std::vector<std::vector<int>> bare = bareNetworksOf(reaches, graph);
    if (bare.empty() || known.greatestDischarge == 0) {
        return;
    }
    const Hydraulics solved = solveHydraulics(makeNetwork(reaches));
    for (std::vector<int> sources : bare) {
        std::erase_if(sources, [&](int reach) { return !graph.above(reach).inflows.empty(); });
        double byWidth = 0;
        for (const int source : sources) {
            byWidth += solved.flows[source].discharge.out;
        }
        const double discharge = std::min(known.fullness * byWidth, known.greatestDischarge);
        for (const int source : sources) {
            reaches[source].sources.discharge = ValueSource::WorkedOut;
            reaches[source].discharge =
                std::max(1e-9, solved.flows[source].discharge.out * discharge / byWidth);
        }
        problems.push_back(
            {"estimated-discharge",
             fmt::format("A water area with no line is given {:.3g} m³/s, from its width and the "
                         "other rivers. Pin its discharge to set it.",
                         discharge),
             midpointOf(reaches[sources.front()].points)});
    }
}

} // namespace thalweg
