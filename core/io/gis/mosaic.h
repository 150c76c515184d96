#pragma once

#include "gis/dem_tile.h"

#include <deque>

namespace thalweg {

/// The tiles of a DEM as one raster, on the lattice of the finest. It is for one thread at a time.
class Mosaic {
public:
    explicit Mosaic(const DemSettings& settings);

    const DemInfo& info() const { return info_; }
    const GeoTransform& toMap() const { return toMap_; }
    const GeoTransform& toPixels() const { return toPixels_; }
    const Box& pixels() const { return pixels_; }
    const std::vector<DemTile>& tiles() const { return tiles_; }
    /// Returns where a tile lies among the mosaic's pixels.
    const Box& rectOf(std::size_t tile) const { return rects_[tile]; }

    /// Changes with the way that its values become heights.
    Key key() const;

    /// Where it has pixels. In longitude and latitude they repeat round the globe.
    Box extent() const;

    /// Heights in metres, resampled to the nearest pixel, with not-a-number where there are none.
    Raster read(const Box& part, int columns, int rows);

private:
    std::vector<GeoTransform> placeTiles(const DemSettings& settings, const DemSurvey& survey);
    void layOut(const std::vector<GeoTransform>& places);
    void resize(double metres, bool spansSamples);
    void paste(std::size_t tile, const Box& tileRect, const Box& part, Raster& heights);

    std::vector<DemTile> tiles_;
    std::vector<Box> rects_;         ///< Of each tile, in the mosaic's pixels.
    std::vector<std::size_t> order_; ///< The coarsest tile is first, so that finer ones cover it.
    std::deque<std::size_t> openTiles_;
    DemInfo info_;
    Box pixels_;
    double pixelsRoundGlobe_ = 0;
    GeoTransform toMap_{};
    GeoTransform toPixels_{};
};

} // namespace thalweg
