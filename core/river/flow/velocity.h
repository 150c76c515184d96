#pragma once

#include "base/raster.h"
#include "flow/stream_function.h"

namespace thalweg {

/// Velocity in m/s and depth in metres at pixel centres. All are 0 on land.
struct FlowRasters {
    FlowRasters() = default;
    FlowRasters(int columns, int rows)
        : east(columns, rows), north(columns, rows), depth(columns, rows) {}

    Raster east;
    Raster north;
    Raster depth;

    Point velocityAt(int column, int row) const {
        return {east.at(column, row), north.at(column, row)};
    }
};

/// Returns the velocity at one place in a cell, as `drawFlow` computes it.
Point velocityAt(const Bed& bed, const StreamFunction& stream, std::size_t triangle,
                 const Barycentric& at);

/// Fills the pixels that lie in one cell. Velocity is the exact flux over the depth, so it does not
/// depend on the pixel size.
void drawFlow(const Bed& bed, const StreamFunction& stream, const Window& window,
              FlowRasters& rasters);

} // namespace thalweg
