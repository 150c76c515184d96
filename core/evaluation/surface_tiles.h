#pragma once

#include "evaluation/flow_tiles.h"
#include "evaluation/terrain_tiles.h"
#include "terrain/carving.h"

namespace thalweg {

/// The water's level and the carved ground as pixels, in the same fixed blocks as `FlowTiles`.
class SurfaceTiles {
public:
    /// All that it is given must outlive it.
    SurfaceTiles(const FlowField& field, const WaterLevels& levels, const PixelGrid& grid,
                 Caches& caches, Sampling sampling = Sampling::Centres)
        : field_(field), levels_(levels), grid_(grid), caches_(caches), sampling_(sampling) {}

    /// `noValue` on land.
    Raster levels(const PixelRect& rect, const std::stop_token& stop) const;

    Raster carvedGround(const TerrainTiles& terrain, const BankProfile& profile,
                        const PixelRect& rect, const std::stop_token& stop) const;

    Key surfaceKey(int cell) const;
    std::shared_ptr<const CellSurface> surface(int cell) const;

private:
    /// Copies blocks into a raster. `draw` fills one from the cells within `range` metres of it.
    template <typename Draw>
    Raster assemble(Key key, const PixelRect& rect, double range, const std::stop_token& stop,
                    Draw draw) const;

    const FlowField& field_;
    const WaterLevels& levels_;
    PixelGrid grid_;
    Caches& caches_;
    Sampling sampling_;
};

using CellSurfaces = std::vector<std::shared_ptr<const CellSurface>>;

/// Carves the banks of some cells, and levels the ground under their obstacles.
void carveBeside(const CellSurfaces& surfaces, const BankProfile& profile, const Window& window,
                 Raster& ground);

} // namespace thalweg
