#pragma once

#include "base/hash.h"
#include "base/raster.h"
#include "base/srgb.h"

#include <array>
#include <cstdint>

namespace thalweg {

/// Linear red, green and blue.
using Colour = std::array<double, 3>;

inline Colour mix(const Colour& from, const Colour& to, double fraction) {
    return {mix(from[0], to[0], fraction), mix(from[1], to[1], fraction),
            mix(from[2], to[2], fraction)};
}
inline Colour operator*(const Colour& colour, double factor) {
    return {colour[0] * factor, colour[1] * factor, colour[2] * factor};
}

/// A square of four-byte pixels that repeats each way. Its south row is first.
struct TilingImage {
    static constexpr int usualSide = 512;

    int side = usualSide;
    std::vector<std::uint8_t> pixels = std::vector<std::uint8_t>(std::size_t{4} * side * side);

    /// The values run from 0 to 1.
    void set(int column, int row, const std::array<double, 4>& values);
    /// Gives one channel from 0 to 1, with its north row first.
    Raster channel(int number) const;
    std::size_t bytes() const { return pixels.size(); }
};

/// Reads a square raster as if it repeated. Its side must be a power of two.
inline float& wrapped(Raster& raster, int column, int row) {
    return raster.at(column & (raster.columns - 1), row & (raster.rows - 1));
}
inline float wrapped(const Raster& raster, int column, int row) {
    return raster.at(column & (raster.columns - 1), row & (raster.rows - 1));
}

// These fields repeat, and have a tiling image's usual side.

/// Sums octaves of gradient noise, from `cells` across and up. It has a deviation of about 1.
Raster tilingNoise(int cells, int octaves, int seed, double persistence = 0.55);

/// Worley's noise of some scattered points, `cells` across, read at places that `warp` bends.
struct TilingCells {
    TilingCells(int cells, int seed, double warp);

    Raster wall;  ///< The distance to the wall between two cells, in cells.
    Raster shade; ///< A number from 0 to 1 that is the same all over a cell.
};

/// Returns the mean over a square of `radius` pixels each way.
Raster tilingBlur(const Raster& raster, int radius);

} // namespace thalweg
