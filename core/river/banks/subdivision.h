#pragma once

#include "geometry/polygon.h"

namespace thalweg {

inline bool isSameEdge(const Segment& first, const Segment& second) {
    return (first.start == second.start && first.end == second.end) ||
           (first.start == second.end && first.end == second.start);
}

/// Whether an edge is among some others, in either direction.
inline bool isAmong(const Segment& edge, const std::vector<Segment>& edges) {
    return std::ranges::any_of(edges, [&](const Segment& each) { return isSameEdge(each, edge); });
}

/// Halves an edge while `isTooLong` says so, and appends the start of each part.
template <typename IsTooLong>
void appendHalved(Ring& ring, const Segment& edge, const IsTooLong& isTooLong) {
    if (isTooLong(edge)) {
        appendHalved(ring, {edge.start, edge.at(0.5)}, isTooLong);
        appendHalved(ring, {edge.at(0.5), edge.end}, isTooLong);
    } else {
        ring.push_back(edge.start);
    }
}

/// Returns the shape with edges that suit a mesh: graded, and a quarter of the local width at most.
/// `fixedEdges` stay whole. Detail much finer than `narrowest` metres is not followed.
Polygon subdivide(const Polygon& polygon, const std::vector<Segment>& fixedEdges, double narrowest,
                  double longest = infinity);

/// Gives a shape a vertex wherever one of some sections ends on one of its edges.
void addVerticesAtEnds(Polygon& polygon, const std::vector<Segment>& sections,
                       const std::vector<Segment>& fixedEdges);

} // namespace thalweg
