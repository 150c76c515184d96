#pragma once

#include <array>
#include <functional>
#include <vector>

namespace thalweg {

struct Incidence {
    int edge = 0;
    int end = 0; ///< 0 at the edge's start, 1 at its end.
};

/// A graph whose edges are each to be given a direction, at the least total cost.
struct OrientationProblem {
    std::vector<std::array<int, 2>> edges;
    std::vector<std::vector<Incidence>> incidences; ///< For each vertex.
    /// For each edge, the cost of running from start to end, and that of the reverse.
    std::vector<std::array<double, 2>> edgeCosts;
    /// The cost at a vertex, given which of its incidences flow in.
    std::function<double(int vertex, const std::vector<bool>& flowsIn)> vertexCost;
};

struct Orientation {
    std::vector<bool> reversed;
    double cost = 0;
};

/// The result is exact on trees, and a local optimum on graphs with loops.
Orientation cheapestOrientation(const OrientationProblem& problem);

} // namespace thalweg
