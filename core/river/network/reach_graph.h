#pragma once

#include "network/river_network.h"

namespace thalweg {

/// A point where reaches begin or end.
struct Junction {
    Point position;
    std::vector<int> inflows;
    std::vector<int> outflows;

    int degree() const { return static_cast<int>(inflows.size() + outflows.size()); }
    bool isConfluence() const { return inflows.size() > 1; }
    bool isFork() const { return outflows.size() > 1; }
    bool isOutlet() const { return outflows.empty(); }

    /// Whether one reach simply continues another here.
    bool isPlain() const { return inflows.size() == 1 && outflows.size() == 1; }
};

/// How reaches connect. Reaches are known by their position in the list that it was built from.
struct ReachGraph {
    std::vector<Junction> junctions;
    std::vector<int> starts; ///< For each reach, the junction at its first point.
    std::vector<int> ends;

    const Junction& above(int reach) const { return junctions[starts[reach]]; }
    const Junction& below(int reach) const { return junctions[ends[reach]]; }
    int otherEnd(int reach, int junction) const { return starts[reach] + ends[reach] - junction; }
    std::vector<int> reachesAt(int junction) const;
};

/// Each segment joins a reach's first point to its last.
ReachGraph connect(const std::vector<Segment>& reachEnds);
ReachGraph connect(const std::vector<Reach>& reaches);
ReachGraph connect(const RiverNetwork& network);

/// Junctions, each after all that flow into it. Those on or below a directed cycle are left out.
std::vector<int> downstreamOrder(const ReachGraph& graph);

/// The first reach of the unbranched run that a reach is part of. There must be no directed cycle.
int headOfRun(const ReachGraph& graph, int reach);

/// For each reach, whether water can get from one of its ends to the other without it, ignoring
/// direction: true of the arms round an island.
std::vector<bool> reachesOnLoops(const ReachGraph& graph);

} // namespace thalweg
