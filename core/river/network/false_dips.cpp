#include "network/false_dips.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

/// A river that keeps less than this fraction of its water at a junction is suspect.
constexpr double suspectFraction = 0.75;
/// A sudden fall to less than this fraction of a river's water is always taken as false.
constexpr double incredibleFraction = 0.02;
/// A fall below this fraction is false if much of the water comes back further down.
constexpr double deepDipFraction = 0.25;
constexpr int farthestReturnReaches = 200;

class DipFinder {
public:
    DipFinder(const RiverNetwork& network, const ReachGraph& graph, const std::vector<int>& order)
        : network_(network),
          graph_(graph),
          isDip_(network.reaches.size()),
          asGiven_(graph.junctions.size()) {
        for (const int junction : order) {
            passOn(junction, asGiven_);
        }
    }

    std::vector<bool> find(const std::vector<int>& order, Problems& problems) && {
        std::vector<double> arriving(graph_.junctions.size());
        for (const int number : order) {
            const Junction& junction = graph_.junctions[number];
            const std::optional<double> leaving = givenBelow(junction);
            if (leaving && *leaving < suspectFraction * arriving[number] &&
                !endsSpike(junction, arriving, *leaving)) {
                const bool returns = comesBack(number, arriving[number], *leaving);
                if (returns || *leaving < incredibleFraction * arriving[number]) {
                    mark(junction, arriving[number], *leaving, returns, problems);
                }
            }
            passOn(number, arriving);
        }
        return std::move(isDip_);
    }

private:
    std::optional<double> givenOf(int reach) const {
        const Reach& own = *network_.reaches[reach];
        return isDip_[reach] || own.settled ? std::nullopt : own.discharge;
    }

    /// The sum of what the branches are given, if every one of them is given something.
    std::optional<double> givenBelow(const Junction& junction) const {
        double sum = 0;
        for (const int reach : junction.outflows) {
            if (!givenOf(reach)) {
                return std::nullopt;
            }
            sum += givenOf(reach).value_or(0);
        }
        return junction.isOutlet() ? std::nullopt : std::optional(sum);
    }

    /// Only water that was given is counted. Branches with no value share what the others leave.
    void passOn(int number, std::vector<double>& arriving) const {
        const std::vector<int>& branches = graph_.junctions[number].outflows;
        double rest = arriving[number];
        int unknown = 0;
        for (const int reach : branches) {
            rest -= givenOf(reach).value_or(0);
            unknown += givenOf(reach) ? 0 : 1;
        }
        for (const int reach : branches) {
            arriving[graph_.ends[reach]] +=
                givenOf(reach).value_or(std::max(rest, 0.0) / std::max(unknown, 1));
        }
    }

    /// Whether the water that goes missing here is only what the reach above gained from nowhere.
    /// It is then that reach's value that is wrong, and it must not be carried on.
    bool endsSpike(const Junction& junction, const std::vector<double>& arriving,
                   double leaving) const {
        double supplied = 0;
        for (const int reach : junction.inflows) {
            const double inflow = arriving[graph_.starts[reach]];
            const double own = givenOf(reach).value_or(inflow);
            supplied += inflow > 0 ? std::min(inflow, own) : own;
        }
        return leaving >= suspectFraction * supplied;
    }

    /// Whether about as much as was lost turns up again further down, in steps that nothing
    /// explains.
    bool comesBack(int number, double arriving, double kept) const {
        constexpr double suddenFraction = 0.2;
        const double lost = arriving - kept;
        const bool isDeep = kept < deepDipFraction * arriving;
        const double enough = (isDeep ? 0.4 : 0.6) * lost;
        double found = 0;
        for (int step = 0; step < farthestReturnReaches && found < enough; ++step) {
            const std::vector<int>& branches = graph_.junctions[number].outflows;
            if (branches.empty()) {
                break;
            }
            number = graph_.ends[std::ranges::max(branches, {}, [&](int reach) {
                return network_.reaches[reach]->discharge.value_or(0);
            })];
            const double leaving = givenBelow(graph_.junctions[number]).value_or(0);
            const double gain = leaving - asGiven_[number];
            // Water that returns where a far larger river joins is a small gain beside that river.
            const bool isAllOfIt = isDeep && std::abs(gain - lost) < suddenFraction * lost;
            found += gain > suddenFraction * leaving || isAllOfIt ? gain : 0;
        }
        return found >= enough && (isDeep || found <= 2 * lost);
    }

    void mark(const Junction& junction, double arriving, double leaving, bool returns,
              Problems& problems) {
        const bool isFirst =
            std::ranges::none_of(junction.inflows, [&](int reach) { return isDip_[reach]; });
        for (const int reach : junction.outflows) {
            isDip_[reach] = true;
        }
        if (isFirst) {
            problems.push_back(
                {"vanishing-river",
                 fmt::format("{:.4g} m³/s flow into {}, which is given only {:.4g} m³/s. {}",
                             arriving, describe(*network_.reaches[junction.outflows.front()]),
                             leaving,
                             returns ? "The discharge recovers further downstream, so the water "
                                       "now flows through."
                                     : "The water is assumed to flow on. If it is really lost "
                                       "there, pin the reach's discharge."),
                 junction.position, returns});
        }
    }

    const RiverNetwork& network_;
    const ReachGraph& graph_;
    std::vector<bool> isDip_;
    std::vector<double> asGiven_; ///< What arrives at each junction if every value is believed.
};

} // namespace

std::vector<bool> findFalseDips(const RiverNetwork& network, const ReachGraph& graph,
                                const std::vector<int>& order, Problems& problems) {
    const bool isAnyGiven = std::ranges::any_of(
        network.reaches, [](const auto& reach) { return reach->discharge && !reach->settled; });
    return isAnyGiven ? DipFinder(network, graph, order).find(order, problems)
                      : std::vector<bool>(network.reaches.size());
}

} // namespace thalweg
