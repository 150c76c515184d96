#pragma once

// Superquadrics and sweeps, deformed as in Barr, "Global and local deformations of solid
// primitives" (1984).

#include "base/hash.h"
#include "geometry/polygon.h"

#include <array>

namespace thalweg {

enum class SolidKind {
    Rock, ///< A superquadric.
    Pier, ///< A section swept upwards.
    Log,  ///< A section swept along the water, and half in it.
};

/// A solid, in metres and degrees. Its x is along its length, y to the left, z up from the water.
struct Solid {
    SolidKind kind = SolidKind::Rock;
    double length = 2; ///< Length and width are measured at the waterline.
    double width = 2;
    double height = 2;
    double sunk = 0.5;     ///< The fraction of the height that is under water.
    double squareness = 2; ///< The exponent of its section: 2 is an ellipse.
    double taper = 0;      ///< The fraction of its width that it loses by its top or far end.
    double twist = 0;
    double bend = 0;
    double roughness = 0;
    double waterlineRoughness = 1; ///< The fraction of the roughness that shows there.
    double seed = 0;
    /// If it has points, they are the section of a rock or a pier: anticlockwise, within ±1.
    Ring footprint;

    Key key() const;
    friend bool operator==(const Solid&, const Solid&) = default;
};

/// Returns a solid of natural proportions, varied by the seed. `radius` is half its extent.
Solid typicalSolid(SolidKind kind, double radius, int seed);

/// Returns the ring where the solid meets the water, anticlockwise and coarse enough to mesh round.
Ring waterlineOf(const Solid& solid);

/// Rings of points from one pole to the other. The last point of a ring repeats its first.
struct SolidGrid {
    using Vector = std::array<float, 3>;
    static constexpr int finestRings = 25;
    static constexpr int finestColumns = 49;

    int rings = 0;
    int columns = 0;
    std::vector<Vector> positions;
    std::vector<Vector> normals;
};

/// A `stride` of 2 or 3 leaves out points. Seen from outside, columns run right and rings run up.
SolidGrid gridOf(const Solid& solid, int stride = 1);

/// Returns the solid's colour as linear red, green and blue.
std::array<float, 3> colourOf(const Solid& solid);
/// Returns how much of a rock's grain and moss its surface has, from 0 to 1.
inline double roughnessOf(const Solid& solid) {
    return solid.kind == SolidKind::Pier ? 0.4 : 1;
}

} // namespace thalweg
