#include "network/estimates.h"

#include "base/disjoint_sets.h"
#include "base/parallel.h"
#include "geometry/polyline.h"
#include "network/false_dips.h"
#include "network/hydraulic_geometry.h"

#include <fmt/core.h>

#include <map>
#include <string_view>

namespace thalweg {
namespace {

constexpr double dischargePerMetreOfRiver = 1e-4;
constexpr double firstOrderDischarge = 0.1;
constexpr double growthPerOrder = 4.5;
constexpr double leastGuessedDischarge = 0.05;
/// A guess is approached gradually, or its water would shoot out of the banks of a short reach.
constexpr double mostGainPerWidth = 0.02;

struct Guess {
    double discharge = 0;
    std::string_view basis;
    bool holdsBelowForks = false;
};

/// Mapped widths are noisy, so each is averaged over the whole run between two real junctions.
std::vector<double> meanWidths(const RiverNetwork& network, const ReachGraph& graph,
                               const std::vector<double>& lengths) {
    DisjointSets runs(network.reaches.size());
    for (const Junction& junction : graph.junctions) {
        if (junction.isPlain()) {
            runs.join(junction.inflows[0], junction.outflows[0]);
        }
    }
    std::vector<std::array<double, 2>> areasAndLengths(network.reaches.size());
    for (int reach = 0; reach < std::ssize(lengths); ++reach) {
        if (const auto width = network.reaches[reach]->width) {
            auto& [area, length] = areasAndLengths[runs.find(reach)];
            area += *width * lengths[reach];
            length += lengths[reach];
        }
    }
    std::vector<double> widths(network.reaches.size());
    for (int reach = 0; reach < std::ssize(lengths); ++reach) {
        const auto [area, length] = areasAndLengths[runs.find(reach)];
        widths[reach] = length > 0 ? area / length : 0;
    }
    return widths;
}

Guess guessDischarge(const Reach& reach, double meanWidth, double length, double inflow) {
    if (meanWidth > 0) {
        return {dischargeForWidth(meanWidth), "width"};
    }
    if (reach.drainageArea) {
        return {dischargeForDrainageArea(*reach.drainageArea), "drainage area"};
    }
    if (reach.streamOrder) {
        return {firstOrderDischarge * std::pow(growthPerOrder, *reach.streamOrder - 1),
                "stream order"};
    }
    if (reach.typicalWidth) {
        return {dischargeForWidth(*reach.typicalWidth), "the kind of waterway"};
    }
    return {std::max(leastGuessedDischarge, inflow + dischargePerMetreOfRiver * length),
            "the length of river upstream", true};
}

double conveyanceOf(const Reach& reach, double guessedDischarge) {
    const double width = reach.width.value_or(widthForDischarge(guessedDischarge));
    const double depth = reach.depth.value_or(depthForDischarge(dischargeForWidth(width)));
    return width * std::pow(depth, manningPower);
}

double gainTowards(const Guess& guess, double inflow, double length, bool belowFork) {
    // The branches of a delta share the river's water; their widths must not add to it.
    if (belowFork && !guess.holdsBelowForks) {
        return 0;
    }
    const double widths = length / widthForDischarge(guess.discharge);
    return std::clamp(guess.discharge - inflow, 0.0, guess.discharge * mostGainPerWidth * widths);
}

/// Where a fork's other branches are given all its water, one with no value would get a token share
/// and lose it at the next reach that has a value. Returns that value, if it is smaller.
std::optional<double> trickleInto(const RiverNetwork& network, const ReachGraph& graph, int branch,
                                  double inflow) {
    double claimed = 0;
    for (const int other : graph.above(branch).outflows) {
        claimed += network.reaches[other]->discharge.value_or(0);
    }
    int below = branch;
    double fraction = 1;
    while (claimed >= (1 - leastShare) * inflow && !network.reaches[below]->discharge &&
           !graph.below(below).isOutlet()) {
        // Past a confluence, most of the value is the other stream's.
        fraction = graph.below(below).isConfluence() ? 0.05 : fraction;
        below = graph.below(below).outflows.front();
    }
    const double trickle = fraction * network.reaches[below]->discharge.value_or(infinity);
    return trickle < leastShare * inflow ? std::optional(trickle) : std::nullopt;
}

void reportGuesses(const RiverNetwork& network,
                   const std::map<std::string_view, std::vector<int>>& guessed,
                   Problems& problems) {
    for (const auto& [basis, reaches] : guessed) {
        problems.push_back({"estimated-discharge",
                            fmt::format("Discharge is estimated from {} on {} of {} reaches. "
                                        "Give --discharge-field or pin a discharge to set it.",
                                        basis, reaches.size(), network.reaches.size()),
                            midpointOf(network.reaches[reaches.front()]->points)});
    }
}

/// Water as wide as this is more often an estuary, or a column that is not a width.
void reportIfVast(const RiverNetwork& network, const std::vector<double>& widths,
                  const std::vector<int>& guessed, Problems& problems) {
    constexpr double vastMetres = 1000;
    const auto widest =
        std::ranges::max_element(guessed, {}, [&](int reach) { return widths[reach]; });
    if (widest != guessed.end() && widths[*widest] > vastMetres) {
        const Reach& reach = *network.reaches[*widest];
        problems.push_back(
            {"doubtful-discharge",
             fmt::format("The width of {}, {:.0f} m, suggests {:.3g} m³/s, which few "
                         "rivers carry. Pin its discharge, check the width's column, or "
                         "name its --inlet.",
                         describe(reach), widths[*widest], dischargeForWidth(widths[*widest])),
             midpointOf(reach.points)});
    }
}

/// Once rivers have been edited, nothing is left to guess.
std::vector<Supply> settledSupplies(const RiverNetwork& network, const ReachGraph& graph) {
    std::vector<Supply> supplies(network.reaches.size());
    parallelInRuns(supplies.size(), [&](std::size_t reach) {
        supplies[reach] = supplyFor(network.reaches[reach]->settled.value_or(Discharge()),
                                    graph.above(static_cast<int>(reach)).inflows.empty());
    });
    return supplies;
}

std::vector<Supply> estimatedSupplies(const RiverNetwork& network, const ReachGraph& graph,
                                      const std::vector<int>& order, Problems& problems) {
    std::vector<double> lengths(network.reaches.size());
    parallelInRuns(lengths.size(), [&](std::size_t index) {
        lengths[index] = lengthOf(network.reaches[index]->points);
    });
    const std::vector<double> widths = meanWidths(network, graph, lengths);
    const std::vector<bool> isDip = findFalseDips(network, graph, order, problems);

    struct Upstream {
        double discharge = 0;
        bool forked = false;
        bool measured = false;
    };
    std::vector<Upstream> upstream(graph.junctions.size());
    std::vector<Supply> supplies(network.reaches.size());
    std::map<std::string_view, std::vector<int>> guessed;
    for (const int number : order) {
        const Junction& junction = graph.junctions[number];
        const bool isSource = junction.inflows.empty();
        const bool forked = upstream[number].forked || junction.isFork();
        for (const int index : junction.outflows) {
            const Reach& reach = *network.reaches[index];
            const double inflow = upstream[number].discharge / std::ssize(junction.outflows);
            const Guess guess = guessDischarge(reach, widths[index], lengths[index], inflow);
            const double gain =
                isSource ? guess.discharge : gainTowards(guess, inflow, lengths[index], forked);
            std::optional<double> given = isDip[index] ? std::nullopt : reach.discharge;
            if (!reach.discharge && junction.isFork()) {
                given = trickleInto(network, graph, index, upstream[number].discharge);
            }
            supplies[index] = {.target = given,
                               .conveyance = conveyanceOf(reach, guess.discharge),
                               .gain = gain,
                               .gainIsGuess = true};
            if (reach.settled) {
                supplies[index] = supplyFor(*reach.settled, isSource);
            }
            const bool measured = reach.discharge || reach.settled || upstream[number].measured;
            if (!measured) {
                guessed[guess.basis].push_back(index);
            }
            Upstream& below = upstream[graph.ends[index]];
            const double outflow = given.value_or(inflow + gain);
            below = {below.discharge + outflow, outflow > below.discharge ? forked : below.forked,
                     below.measured || measured};
        }
    }
    reportGuesses(network, guessed, problems);
    reportIfVast(network, widths, guessed["width"], problems);
    return supplies;
}

} // namespace

std::vector<Supply> suppliesFromAttributes(const RiverNetwork& network, const ReachGraph& graph,
                                           const std::vector<int>& order, Problems& problems) {
    const bool isSettled = std::ranges::all_of(
        network.reaches, [](const auto& reach) { return reach->settled.has_value(); });
    return isSettled ? settledSupplies(network, graph)
                     : estimatedSupplies(network, graph, order, problems);
}

} // namespace thalweg
