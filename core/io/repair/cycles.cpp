#include "repair/cycles.h"

#include "geometry/polyline.h"
#include "network/reach_graph.h"
#include "repair/cuts.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

/// Returns the reaches of one directed cycle in downstream order, or none if there is no cycle.
std::vector<int> findCycle(const ReachGraph& graph) {
    std::vector<bool> ordered(graph.junctions.size());
    for (const int junction : downstreamOrder(graph)) {
        ordered[junction] = true;
    }
    int junction =
        static_cast<int>(std::find(ordered.begin(), ordered.end(), false) - ordered.begin());
    if (junction == std::ssize(ordered)) {
        return {};
    }
    // Each junction that could not be ordered has another above it, so going up must come round.
    std::vector<int> path;
    std::vector<int> steps(ordered.size(), -1);
    while (steps[junction] < 0) {
        steps[junction] = static_cast<int>(path.size());
        path.push_back(*std::ranges::find_if(graph.junctions[junction].inflows, [&](int reach) {
            return !ordered[graph.starts[reach]];
        }));
        junction = graph.starts[path.back()];
    }
    return {path.rbegin(), path.rend() - steps[junction]};
}

/// The cheapest stretch that leads from an exit of the cycle back to an entrance, by the cost of
/// reversing each reach. It is empty if every one has an infinite cost.
std::vector<int> wayBack(const std::vector<double>& costs, const ReachGraph& graph,
                         const std::vector<int>& cycle) {
    const auto isExit = [&](int reach) {
        return graph.above(reach).isFork();
    };
    const auto isEntrance = [&](int reach) {
        return graph.below(reach).isConfluence();
    };
    const bool hasExit = std::ranges::any_of(cycle, isExit);
    const bool hasEntrance = std::ranges::any_of(cycle, isEntrance);
    std::vector<int> best;
    double shortest = infinity;
    for (int first = 0; first < std::ssize(cycle); ++first) {
        std::vector<int> stretch;
        double length = 0;
        for (int step = 0; step + 1 < std::ssize(cycle) && (!hasExit || isExit(cycle[first]));
             ++step) {
            stretch.push_back(around(cycle, first + step));
            length += costs[stretch.back()];
            if (!hasEntrance || isEntrance(stretch.back())) {
                best = length < shortest ? stretch : best;
                shortest = std::min(shortest, length);
                break;
            }
        }
    }
    return best;
}

/// The back edges of a depth-first search. Each is on a cycle, and reversing them all leaves none.
std::vector<int> backEdgesOf(const ReachGraph& graph) {
    enum class Stage : char { Unseen, OnPath, Done };
    std::vector<Stage> stages(graph.junctions.size(), Stage::Unseen);
    std::vector<int> roots = downstreamOrder(graph);
    roots.insert(roots.end(), graph.starts.begin(), graph.starts.end());
    std::vector<int> back;
    for (const int root : roots) {
        // Each entry is a junction, and the number of its outflows that have been followed.
        std::vector<std::pair<int, std::size_t>> path(stages[root] == Stage::Unseen ? 1 : 0,
                                                      {root, 0});
        while (!path.empty()) {
            const auto [junction, followed] = path.back();
            const std::vector<int>& outflows = graph.junctions[junction].outflows;
            stages[junction] = followed < outflows.size() ? Stage::OnPath : Stage::Done;
            if (stages[junction] == Stage::Done) {
                path.pop_back();
                continue;
            }
            ++path.back().second;
            const int next = graph.ends[outflows[followed]];
            if (stages[next] == Stage::OnPath) {
                back.push_back(outflows[followed]);
            } else if (stages[next] == Stage::Unseen) {
                path.emplace_back(next, 0);
            }
        }
    }
    return back;
}

} // namespace

void breakCycles(std::vector<Reach>& reaches, const Declarations& declarations,
                 Problems& problems) {
    // Each repair scans the whole network, so after this many the back edges are simply reversed.
    constexpr int mostMended = 200;
    constexpr double declaredWeight = 1e3;
    dropEmpty(reaches);
    splitRings(reaches);
    std::vector<double> costs(reaches.size());
    std::ranges::transform(reaches, costs.begin(), [&](const Reach& reach) {
        return lengthOf(reach.points) *
               (declarations.of(reach).isDrawnDownstream ? declaredWeight : 1);
    });
    std::vector<bool> isTurned(reaches.size());
    for (int mended = 0;; ++mended) {
        const ReachGraph graph = connect(reaches);
        const std::vector<int> cycle = findCycle(graph);
        if (cycle.empty()) {
            break;
        }
        const std::vector<int> stretch = wayBack(costs, graph, cycle);
        for (const int reach :
             stretch.empty() || mended >= mostMended ? backEdgesOf(graph) : stretch) {
            std::ranges::reverse(reaches[reach].points);
            isTurned[reach].flip();
            // Reversing the reach again would only restore the cycle that it was on.
            costs[reach] = infinity;
        }
    }
    for (std::size_t reach = 0; reach < reaches.size(); ++reach) {
        if (isTurned[reach]) {
            problems.push_back({"cycle",
                                fmt::format("Reversed {}, which led water round in a circle.",
                                            describe(reaches[reach])),
                                midpointOf(reaches[reach].points)});
        }
    }
}

} // namespace thalweg
