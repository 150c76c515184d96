#pragma once

#include "base/raster.h"
#include "channel/bed.h"
#include "terrain/water_level.h"

namespace thalweg {

/// An edge of the water, with the water's level at its two ends.
struct ShoreEdge {
    Segment edge;
    std::array<double, 2> levels{};
};

/// The water's level over one cell.
struct CellSurface {
    /// From what `levels` give to a point.
    double sharpened(Point point, double level) const;

    std::vector<double> levels; ///< At the vertices of its bed's mesh.
    std::vector<Ledge> ledges;
    std::vector<ShoreEdge> shore;
    /// The edges round each obstacle that stands free in the water. They are no part of the shore.
    std::vector<std::vector<ShoreEdge>> footings;

    std::size_t bytes() const;
};

/// Covers the levels that a cell's surface depends on.
Key levelsKeyOf(const WaterLevels& levels, const Cell& cell);

/// Level across a channel, flat on a lake, and smooth between the banks of a confluence.
CellSurface surfaceOf(const BankLayout& layout, const Cell& cell, const Outline& outline,
                      const TriangleMesh& mesh, const WaterLevels& levels);

/// Fills the pixels that `drawFlow` does.
void drawSurface(const Bed& bed, const CellSurface& surface, const Window& window, Raster& levels);
/// Fills those that are left of the pixels that `ThinFlow` does.
void drawThinLevels(const BankLayout& layout, const std::vector<int>& cells,
                    const WaterLevels& levels, const Window& window, Raster& pixels);

} // namespace thalweg
