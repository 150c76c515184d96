#pragma once

#include "values/values.h"

namespace thalweg {

struct BuiltCorner {
    Point position;
    double height = 0;
};

/// Four corners, anticlockwise as seen from outside.
using BuiltFace = std::array<BuiltCorner, 4>;

/// The walls of a weir, a dam or a culvert's mouth, or the trough and the piers of an aqueduct.
struct Masonry {
    /// This is linear red, green and blue.
    static constexpr std::array<float, 3> colour{0.30F, 0.285F, 0.255F};

    std::string name;
    Box bounds;
    std::vector<BuiltFace> faces;

    // Only an aqueduct has water of its own, which passes over whatever is on the map.
    std::vector<BuiltFace> water;
    double speed = 0;
    double depth = 0;
    Point source; ///< A point in the open water that it carries on, whose look it has.
};

/// All that is built on some water. There may be no terrain.
std::vector<Masonry> masonryOf(const Water& water, const Terrain* terrain);

} // namespace thalweg
