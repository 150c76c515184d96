#pragma once

// How much of a river's particles, pebbles and plants an export takes. Its time and its size are
// bounded however large the river is.

#include "detail/scenery.h"

namespace thalweg {

/// A node's extent, and the most that it puts in a square metre.
struct DressingDensity {
    Box extent;
    double perSquareMetre = 0;
};

/// The squares of `Scenery` that some nodes dress.
struct DressedSquares {
    std::vector<GridIndex> squares; ///< Sorted.
    double expected = 0;            ///< About the most that they can hold.
    /// If the river is too large even to be dressed thinly, how far from the origin they go.
    std::optional<double> range;
};

/// Those in a box. They are cut down to the nearest to the origin only if over `most` are expected.
DressedSquares dressedSquaresOf(std::span<const DressingDensity> nodes, const Scenery& scenery,
                                const Box& box, Point origin, double most);

/// For the user. `what` is a plural, and `fraction` is how many of those are exported.
std::string describeThinning(const std::string& what, double fraction,
                             const DressedSquares& dressed);

} // namespace thalweg
