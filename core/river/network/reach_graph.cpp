#include "network/reach_graph.h"

#include "base/hash.h"
#include "base/parallel.h"

#include <bit>

namespace thalweg {
namespace {

/// A tree of reaches that spans each connected part of the graph.
struct SpanningForest {
    std::vector<int> depths;
    std::vector<int> reachToParent;
};

SpanningForest spanningForest(const ReachGraph& graph) {
    SpanningForest forest{std::vector(graph.junctions.size(), -1),
                          std::vector(graph.junctions.size(), -1)};
    for (int root = 0; root < std::ssize(graph.junctions); ++root) {
        if (forest.depths[root] >= 0) {
            continue;
        }
        forest.depths[root] = 0;
        std::vector<int> reached{root};
        for (std::size_t next = 0; next < reached.size(); ++next) {
            const int junction = reached[next];
            for (const int reach : graph.reachesAt(junction)) {
                const int child = graph.otherEnd(reach, junction);
                if (forest.depths[child] < 0) {
                    forest.depths[child] = forest.depths[junction] + 1;
                    forest.reachToParent[child] = reach;
                    reached.push_back(child);
                }
            }
        }
    }
    return forest;
}

} // namespace

std::vector<int> ReachGraph::reachesAt(int junction) const {
    std::vector<int> reaches = junctions[junction].inflows;
    const std::vector<int>& outflows = junctions[junction].outflows;
    reaches.insert(reaches.end(), outflows.begin(), outflows.end());
    return reaches;
}

ReachGraph connect(const std::vector<Segment>& reachEnds) {
    ReachGraph graph;
    // Every edit of a network comes through here, so junctions are found by open addressing.
    std::vector<int> slots(std::bit_ceil(3 * reachEnds.size() + 1), -1);
    graph.junctions.reserve(reachEnds.size() + 1);
    const auto junctionAt = [&](Point position) {
        // Adding zero makes −0 hash as 0 does.
        std::size_t slot = hashOf(position + Point()) & (slots.size() - 1);
        while (slots[slot] >= 0 && graph.junctions[slots[slot]].position != position) {
            slot = (slot + 1) & (slots.size() - 1);
        }
        if (slots[slot] < 0) {
            slots[slot] = static_cast<int>(graph.junctions.size());
            graph.junctions.push_back({position});
        }
        return slots[slot];
    };
    for (int reach = 0; reach < std::ssize(reachEnds); ++reach) {
        graph.starts.push_back(junctionAt(reachEnds[reach].start));
        graph.ends.push_back(junctionAt(reachEnds[reach].end));
        graph.junctions[graph.starts.back()].outflows.push_back(reach);
        graph.junctions[graph.ends.back()].inflows.push_back(reach);
    }
    return graph;
}

ReachGraph connect(const std::vector<Reach>& reaches) {
    std::vector<Segment> ends(reaches.size());
    std::ranges::transform(reaches, ends.begin(), [](const Reach& reach) {
        return Segment{reach.points.front(), reach.points.back()};
    });
    return connect(ends);
}

ReachGraph connect(const RiverNetwork& network) {
    std::vector<Segment> ends(network.reaches.size());
    parallelInRuns(ends.size(), [&](std::size_t reach) {
        ends[reach] = {network.reaches[reach]->points.front(),
                       network.reaches[reach]->points.back()};
    });
    return connect(ends);
}

std::vector<int> downstreamOrder(const ReachGraph& graph) {
    std::vector<int> order;
    std::vector<std::size_t> awaited;
    for (int junction = 0; junction < std::ssize(graph.junctions); ++junction) {
        awaited.push_back(graph.junctions[junction].inflows.size());
        if (awaited.back() == 0) {
            order.push_back(junction);
        }
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const int reach : graph.junctions[order[next]].outflows) {
            if (--awaited[graph.ends[reach]] == 0) {
                order.push_back(graph.ends[reach]);
            }
        }
    }
    return order;
}

int headOfRun(const ReachGraph& graph, int reach) {
    while (graph.above(reach).isPlain()) {
        reach = graph.above(reach).inflows[0];
    }
    return reach;
}

std::vector<bool> reachesOnLoops(const ReachGraph& graph) {
    std::vector<bool> onLoop(graph.starts.size());
    if (std::ranges::none_of(graph.junctions, &Junction::isFork)) {
        return onLoop;
    }
    const SpanningForest forest = spanningForest(graph);
    for (int reach = 0; reach < std::ssize(graph.starts); ++reach) {
        int deeper = graph.starts[reach];
        int other = graph.ends[reach];
        if (forest.reachToParent[deeper] == reach || forest.reachToParent[other] == reach) {
            continue;
        }
        // A reach outside the forest closes a loop with the forest's path between its ends.
        onLoop[reach] = true;
        while (deeper != other) {
            if (forest.depths[deeper] < forest.depths[other]) {
                std::swap(deeper, other);
            }
            onLoop[forest.reachToParent[deeper]] = true;
            deeper = graph.otherEnd(forest.reachToParent[deeper], deeper);
        }
    }
    return onLoop;
}

} // namespace thalweg
