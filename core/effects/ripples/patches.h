#pragma once

// After Yu, Neyret, Bruneton and Holzschuch, "Lagrangian texture advection: preserving both
// spectrum and velocity field" (2009).

#include "geometry/scan_conversion.h"
#include "ripples/particle.h"

#include <bitset>

namespace thalweg {

/// A particle that carries a square of the texture on a grid, whose vertices follow the flow.
struct TexturePatch : Particle {
    static constexpr int side = 8;
    static constexpr int vertexCount = side * side;
    static constexpr double sideRadii = 2.6;

    TexturePatch(const ProjectedPoint& birth, double kernelRadius, double magnification,
                 Random& random);

    /// Returns a vertex's position in the texture, relative to the middle.
    Point restOf(int vertex) const;
    /// Returns the kernel's weight at a point, from 1 in the middle to 0 at the radius.
    double kernelAt(Point point) const {
        return std::max(0.0, 1 - distance(point, seen.position) / radius);
    }

    /// Calls `visit(column, row, rest, weight)` for each pixel under the grid. `rest` is where that
    /// point is in the texture, and `weight` leaves out the kernel and the fade.
    template <typename Visit>
    void scan(const Window& window, Visit visit) const;

    double radius;
    double fadeSeconds = 1;
    /// The texture's axes for east and north at birth. The texture is deformed in advance, so that
    /// it is undistorted when the patch has faded in and shows most.
    std::array<Point, 2> restAxes{{{1, 0}, {0, 1}}};
    std::array<Point, vertexCount> vertices;
    /// A vertex's weight is 0 on the border, and elsewhere falls as the grid is stretched.
    std::array<float, vertexCount> weights{};
    std::bitset<vertexCount> isWet;
};

struct PatchSettings {
    double spacingPixels = 56;
    double fadeSeconds = 1.5; ///< This is for calm water; strain shortens the fade.
    /// A patch begins to fade out at this stretch. A lower value keeps the texture truer, and a
    /// higher one the motion.
    double bearableStretch = 1.3;
    int seed = 0;
    bool hurriesAfar = true; ///< Distant patches move faster; see `Magnification`.
};

class Patches {
public:
    /// A kernel's radius, in spacings. Above 1, it still covers the water as the view draws back.
    static constexpr double kernelSpacings = 1.25;

    Patches() = default;
    explicit Patches(const PatchSettings& settings)
        : settings_(settings), random_(hashOf(settings.seed)) {}

    void advance(const SeenWater& water, double seconds);
    const std::vector<TexturePatch>& all() const { return patches_; }

private:
    double hurryAt(const ProjectedPoint& seen) const;
    void foresee(TexturePatch& patch, const SeenWater& water) const;

    PatchSettings settings_;
    std::vector<TexturePatch> patches_;
    Random random_{2};
};

template <typename Visit>
void TexturePatch::scan(const Window& window, Visit visit) const {
    for (int half = 0; half < 2 * (side - 1) * (side - 1); ++half) {
        // Each triangle has a right angle at rest, at its first corner.
        const int cell = half / 2;
        const int sign = half % 2 == 0 ? 1 : -1;
        const int first = cell + cell / (side - 1) + (sign > 0 ? 0 : side + 1);
        const std::array corners{first, first + sign, first + sign * side};
        const Point east = vertices[corners[1]] - vertices[first];
        const Point north = vertices[corners[2]] - vertices[first];
        const double area = cross(east, north);
        if (area <= 0) {
            continue;
        }
        const Point rest = restOf(first);
        const std::array steps{restOf(corners[1]) - rest, restOf(corners[2]) - rest};
        const auto visitRun = [&](int row, int firstColumn, int endColumn) {
            for (int column = firstColumn; column < endColumn; ++column) {
                const Point place = window.toMap(column, row) - vertices[first];
                const Point fractions = Point{cross(place, north), cross(east, place)} / area;
                visit(column, row, rest + steps[0] * fractions.x + steps[1] * fractions.y,
                      (1 - fractions.x - fractions.y) * weights[first] +
                          fractions.x * weights[corners[1]] + fractions.y * weights[corners[2]]);
            }
        };
        scanTriangle({vertices[first], vertices[corners[1]], vertices[corners[2]]}, window,
                     visitRun);
    }
}

} // namespace thalweg
