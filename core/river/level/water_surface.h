#pragma once

#include "base/raster.h"
#include "bed/bed.h"
#include "level/bank_forms.h"
#include "level/water_level.h"

namespace thalweg {

/// An edge of the water, with the water's level at its two ends.
struct ShoreEdge {
    Segment edge;
    std::array<double, 2> levels{};
    BankForm form;
};

/// The water's level over one cell.
struct CellSurface {
    /// Turns the level that `levels` give at a point into the level with the ledges.
    double sharpened(Point point, double level) const;

    std::vector<double> levels; ///< At the vertices of its bed's mesh.
    std::vector<Ledge> ledges;
    /// The ground is carved along these edges. A shore that follows the ground is left out.
    std::vector<ShoreEdge> shore;
    std::vector<ShoreEdge> keptShore; ///< These are the edges that are left out of that.

    /// The edges round each obstacle that stands free in the water. They are no part of the shore.
    /// The mouth of each conduit has such a ring too, at the height of its floor.
    std::vector<std::vector<ShoreEdge>> footings;

    std::size_t bytes() const;
};

/// Returns a key of the levels that a cell's surface depends on.
Key levelsKeyOf(const WaterLevels& levels, const Cell& cell);

/// Returns a surface that is level across a channel, flat on a lake, and smooth at a confluence.
CellSurface surfaceOf(const BankLayout& layout, const Cell& cell, const Outline& outline,
                      const TriangleMesh& mesh, const WaterLevels& levels);

/// Draws the level into the same pixels that `drawFlow` fills.
void drawSurface(const Bed& bed, const CellSurface& surface, const Window& window, Raster& levels);
/// Draws the level into the pixels of `ThinFlow` that have none yet.
void drawThinLevels(const BankLayout& layout, const std::vector<int>& cells,
                    const WaterLevels& levels, const Window& window, Raster& pixels);

} // namespace thalweg
