#pragma once

#include "geometry/polygon.h"
#include "geometry/segment_index.h"

#include <functional>

namespace thalweg {

/// The medial axis of a polygon, as a graph with one node for each triangle of its constrained
/// Delaunay triangulation.
class Skeleton {
public:
    struct Node {
        Point position;
        double radius = 0; ///< Roughly the distance to the shore.
        std::vector<int> neighbours;
    };

    /// The cheapest paths from some nodes to others. They prefer wide water to a short cut.
    struct Ways {
        std::vector<double> costs; ///< In local widths; infinite where not reached.
        std::vector<int> previous;
        int goal = -1;

        /// Returns the path from a node back to its start.
        std::vector<int> from(int node) const;
    };

    explicit Skeleton(const Polygon& polygon);

    const std::vector<Node>& nodes() const { return nodes_; }

    /// The node whose triangle is at or nearest to a point.
    int nodeAt(Point point) const;

    /// The nodes whose triangles a segment may cross.
    std::vector<int> nodesAlong(const Segment& segment) const;

    using NodeTest = std::function<bool(int)>;

    /// Searches outwards from `starts`, and stops at the first goal. Either test may be empty.
    Ways search(const std::vector<int>& starts, const NodeTest& isGoal = {},
                const NodeTest& isBarred = {}) const;

    /// For each node, how many local widths it lies up a dead end. It is 0 on the ways round
    /// islands and between anchors.
    std::vector<double> depthsInDeadEnds(const std::vector<int>& anchors) const;

    /// The line through some nodes, with the triangles' zigzag taken out.
    Polyline lineThrough(const std::vector<int>& path) const;

    /// Returns the width along a path, as twice the median radius.
    double widthAlong(const std::vector<int>& path) const;

private:
    double stepCost(int from, int to) const;

    std::vector<Node> nodes_;
    std::vector<Ring> triangles_;
    BoxIndex boxes_;
};

} // namespace thalweg
