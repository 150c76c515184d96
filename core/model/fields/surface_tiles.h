#pragma once

#include "fields/flow_tiles.h"
#include "fields/terrain_tiles.h"
#include "level/carving.h"

namespace thalweg {

// These two are for a cell that has levels.
Key surfaceKeyOf(const WaterCell& cell);
std::shared_ptr<const CellSurface> surfaceOf(const WaterCell& cell, ResultCache& cache);

/// The water's level and the carved ground as pixels. But for display, they are computed in the
/// same fixed blocks as `FlowTiles`. The cells must have levels.
class SurfaceTiles {
public:
    SurfaceTiles(CellSource cells, const PixelGrid& grid, Caches& caches,
                 Sampling sampling = Sampling::Centres)
        : cells_(std::move(cells)), grid_(grid), caches_(caches), sampling_(sampling) {}

    /// The levels are `noValue` on land.
    Raster levels(const PixelRect& rect, const std::stop_token& stop) const;

    Raster carvedGround(const TerrainTiles& terrain, const BankProfile& profile,
                        const PixelRect& rect, const std::stop_token& stop) const;

    /// Changes whenever the level or the bed does within a box.
    Key keyWithin(const Box& box) const;

    /// Puts the water's bed into the ground, except where that is the ground itself.
    void seat(const PixelRect& rect, Raster& ground, const std::stop_token& stop) const;

private:
    std::vector<WaterCell> cellsTouching(const Box& box) const;
    Raster drawLevels(const PixelRect& rect, const std::stop_token& stop) const;
    /// Each pixel is 1 where the bed is the terrain itself. It is empty if none is.
    Raster groundBedIn(const PixelRect& rect) const;

    /// Joins the blocks that `draw` fills. `keyOver` covers what it reads for one with these
    /// bounds.
    template <typename KeyOver, typename Draw>
    Raster assemble(const PixelRect& rect, const std::stop_token& stop, KeyOver keyOver,
                    Draw draw) const;

    CellSource cells_;
    PixelGrid grid_;
    Caches& caches_;
    Sampling sampling_;
};

} // namespace thalweg
