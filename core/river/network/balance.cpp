#include "network/balance.h"

namespace thalweg {
namespace {

/// Water by origin: `firm` comes from targets, and `soft` from gains that may be scaled.
struct Water {
    double firm = 0;
    double soft = 0;

    double total() const { return firm + soft; }
    Water operator*(double factor) const { return {firm * factor, soft * factor}; }
};

struct Routing {
    std::vector<Water> arriving; ///< At each junction.
    std::vector<Water> entering; ///< Each reach.
    std::vector<Water> leaving;
};

bool isPinned(const Supply& supply) {
    return supply.share || supply.target;
}

/// How a fork divides its inflow among its branches.
std::vector<double> forkShares(const std::vector<int>& branches,
                               const std::vector<Supply>& supplies, double inflow) {
    std::vector<double> shares(branches.size(), -1);
    double claimed = 0;
    double freeConveyance = 0;
    bool mayDry = true;
    for (std::size_t index = 0; index < branches.size(); ++index) {
        const Supply& supply = supplies[branches[index]];
        if (supply.share || (supply.target && inflow > 0)) {
            shares[index] = supply.share ? *supply.share : supply.wantedInflow() / inflow;
            claimed += shares[index];
            mayDry = mayDry && supply.share;
        } else {
            freeConveyance += supply.conveyance;
        }
    }
    if (claimed <= 0 && freeConveyance <= 0) {
        return std::vector(branches.size(), 1.0 / static_cast<double>(branches.size()));
    }
    const double granted = freeConveyance > 0 ? std::min(claimed, mayDry ? 1 : 1 - leastShare) : 1;
    for (std::size_t index = 0; index < branches.size(); ++index) {
        if (shares[index] < 0) {
            shares[index] = (1 - granted) * supplies[branches[index]].conveyance / freeConveyance;
        } else if (claimed > 0) {
            shares[index] *= granted / claimed;
        }
    }
    return shares;
}

Water passThrough(const Supply& supply, Water entering) {
    if (supply.target) {
        return {*supply.target, 0};
    }
    Water leaving = entering * supply.kept;
    if (!supply.gainIsGuess || entering.firm <= 0) {
        leaving.soft += supply.gain;
    }
    return leaving;
}

Routing route(const ReachGraph& graph, const std::vector<int>& order,
              const std::vector<Supply>& supplies) {
    Routing routing{std::vector<Water>(graph.junctions.size()), std::vector<Water>(supplies.size()),
                    std::vector<Water>(supplies.size())};
    for (const int junction : order) {
        const std::vector<int>& branches = graph.junctions[junction].outflows;
        const Water arriving = routing.arriving[junction];
        const std::vector<double> shares =
            branches.size() > 1 || (!branches.empty() && isPinned(supplies[branches.front()]))
                ? forkShares(branches, supplies, arriving.total())
                : std::vector<double>();
        for (std::size_t index = 0; index < branches.size(); ++index) {
            const int reach = branches[index];
            routing.entering[reach] = shares.empty() ? arriving : arriving * shares[index];
            routing.leaving[reach] = passThrough(supplies[reach], routing.entering[reach]);
            routing.arriving[graph.ends[reach]].firm += routing.leaving[reach].firm;
            routing.arriving[graph.ends[reach]].soft += routing.leaving[reach].soft;
        }
    }
    return routing;
}

/// The factor on the soft water at a junction that would suit the reaches below it.
double factorAbove(const Junction& junction, Water arriving, const Routing& routing,
                   const std::vector<Supply>& supplies, const std::vector<double>& factors) {
    double wantedByTargets = 0;
    double wanted = 0;
    bool allTargeted = true;
    for (const int reach : junction.outflows) {
        const Supply& supply = supplies[reach];
        const Water entering = routing.entering[reach];
        allTargeted = allTargeted && supply.target;
        wantedByTargets += supply.wantedInflow();
        wanted += supply.target ? entering.total() : entering.firm + entering.soft * factors[reach];
    }
    // One branch's target takes from the other branches before it draws more from upstream.
    wanted = allTargeted ? wantedByTargets : std::max(wanted, wantedByTargets / (1 - leastShare));
    if (arriving.firm > 0 || wanted <= 0) {
        return std::max(leastShare, (wanted - arriving.firm) / arriving.soft);
    }
    return wanted / arriving.soft;
}

void scaleGainsToTargets(const ReachGraph& graph, const std::vector<int>& order,
                         std::vector<Supply>& supplies) {
    const Routing routing = route(graph, order, supplies);
    std::vector<double> factors(supplies.size(), 1);
    std::vector<bool> drainsToTarget(graph.junctions.size());
    for (auto number = order.rbegin(); number != order.rend(); ++number) {
        const Junction& junction = graph.junctions[*number];
        drainsToTarget[*number] = std::ranges::any_of(junction.outflows, [&](int reach) {
            return supplies[reach].target || drainsToTarget[graph.ends[reach]];
        });
        if (!drainsToTarget[*number] || routing.arriving[*number].soft <= 0) {
            continue;
        }
        const double factor =
            factorAbove(junction, routing.arriving[*number], routing, supplies, factors);
        for (const int reach : junction.inflows) {
            factors[reach] = factor;
            supplies[reach].gain *= factor;
        }
    }
}

} // namespace

Supply supplyFor(Discharge discharge, bool isSource) {
    constexpr double dryConveyance = 1e-12;
    const auto [in, out] = discharge;
    return {.conveyance = std::max(in, dryConveyance),
            .gain = isSource ? out : std::max(0.0, out - in),
            .kept = out < in ? out / in : 1};
}

std::vector<Discharge> balance(const ReachGraph& graph, const std::vector<int>& order,
                               std::vector<Supply> supplies) {
    if (std::ranges::any_of(supplies,
                            [](const Supply& supply) { return supply.target.has_value(); })) {
        scaleGainsToTargets(graph, order, supplies);
    }
    const Routing routing = route(graph, order, supplies);
    std::vector<Discharge> discharges;
    discharges.reserve(supplies.size());
    for (int reach = 0; reach < std::ssize(supplies); ++reach) {
        const double out = routing.leaving[reach].total();
        const bool isSource = graph.above(reach).inflows.empty();
        discharges.push_back({isSource ? out : routing.entering[reach].total(), out});
    }
    return discharges;
}

} // namespace thalweg
