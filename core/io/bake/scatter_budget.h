#pragma once

// How much of a river's particles, pebbles and plants an export takes. Its time and its size are
// bounded however large the river is.

#include "region_effects/region_scatter.h"

namespace thalweg {

/// A node's extent, and the most that it puts in a square metre.
struct ScatterDensity {
    Box extent;
    double perSquareMetre = 0;
};

/// The squares of `RegionScatter` that some nodes dress.
struct ScatterSquares {
    std::vector<GridIndex> squares; ///< Sorted.
    double expected = 0;            ///< About the most that they can hold.
    /// If the river is too large even to be dressed thinly, how far from the origin they go.
    std::optional<double> range;
};

/// Those in a box. They are cut down to the nearest to the origin only if over `most` are expected.
ScatterSquares scatterSquaresOf(std::span<const ScatterDensity> nodes, const RegionScatter& scatter,
                                const Box& box, Point origin, double most);

/// For the user. `what` is a plural, and `fraction` is how many of those are exported.
std::string describeThinning(const std::string& what, double fraction,
                             const ScatterSquares& derived);

} // namespace thalweg
