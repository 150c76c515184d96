#pragma once

#include "geometry/box_index.h"
#include "network/reach_graph.h"

namespace thalweg {

/// The kind of the problem that reports a loose end.
inline constexpr const char* looseEndKind = "loose-end";

/// The place on a river that a loose end points at.
struct RiverAhead {
    int reach = 0;
    Point point;
};

/// Finds the rivers that loose ends fall short of. Its network and graph must outlive it.
class LooseEndFinder {
public:
    LooseEndFinder(const RiverNetwork& network, const ReachGraph& graph);

    /// Returns nothing unless a single reach ends at the junction, on land, and heads for another
    /// river nearby that it could join without making a circle.
    std::optional<RiverAhead> riverAhead(int junction) const;

private:
    bool leadsTo(int from, int to) const;

    const RiverNetwork& network_;
    const ReachGraph& graph_;
    BoxIndex bounds_;
};

} // namespace thalweg
