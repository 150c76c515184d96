#pragma once

#include "base/raster_source.h"
#include "evaluator/result_cache.h"
#include "fields/sampling.h"
#include "heightfield/height_layer.h"

#include <stop_token>

namespace thalweg {

/// Ground that is computed from other ground, exactly and at any scale. It is never resampled.
class DerivedGround : public RasterSource {
public:
    virtual Raster heights(const PixelGrid& grid, const PixelRect& rect, Sampling sampling,
                           const std::stop_token& stop) const = 0;
    /// Changes whenever those heights do within a box.
    virtual Key keyWithin(const Box& box, Sampling sampling, double pixelSize) const = 0;

    Raster read(const Window& window) const final {
        return heights({window.northWest, window.pixelSize}, {0, 0, window.columns, window.rows},
                       Sampling::Map, {});
    }
};

/// The ground as cached square tiles, read on demand. Level 0 has the source's own detail, and each
/// further level half as much.
class TerrainTiles {
public:
    static constexpr int tileSize = 128;

    TerrainTiles(std::shared_ptr<const RasterSource> source, ResultCache& cache)
        : source_(std::move(source)),
          derived_(dynamic_cast<const DerivedGround*>(source_.get())),
          cache_(&cache) {}

    /// Heights that are added to those of the tiles.
    void addLayer(std::shared_ptr<const HeightLayer> layer) { layers_.push_back(std::move(layer)); }

    double layersAt(Point point) const;
    bool hasLayers() const { return !layers_.empty(); }
    /// It is 0 if the layers add nothing within the box.
    Key layersKeyWithin(const Box& box) const { return withLayerKeys(0, box); }
    /// The distance in metres between the points of the finest layer.
    double layerSpacing() const;

    Key keyWithin(const Box& box, Sampling sampling = Sampling::Centres,
                  double pixelSize = 0) const;
    Key key() const { return withLayerKeys(source_->key(), everywhere); }
    Box bounds() const { return source_->bounds(); }
    PixelGrid grid(int level = 0) const;

    /// A tile has one more column and row, shared with its neighbours to the east and south.
    std::shared_ptr<const Raster> tile(int level, GridIndex index) const;

    /// Interpolates heights, and is quick for points that follow one another. For one thread.
    class Sampler {
    public:
        explicit Sampler(const TerrainTiles& tiles, int level = 0)
            : tiles_(tiles), level_(level), lattice_(tiles.grid(level).window({})) {}

        /// Not-a-number where the ground is unknown.
        float operator()(Point point);

    private:
        const TerrainTiles& tiles_;
        int level_;
        Window lattice_;
        GridIndex index_;
        std::shared_ptr<const Raster> tile_;
    };

    /// From the coarsest level that has the window's detail.
    Raster heights(const Window& window) const;
    /// For display: as `heights`, but with no facets where the window is finer than the source.
    Raster smoothHeights(const Window& window) const;

    /// The heights that the viewport shows, or that an export holds.
    Raster heights(const PixelGrid& pixels, const PixelRect& rect, Sampling sampling,
                   const std::stop_token& stop) const;

private:
    Key withLayerKeys(Key key, const Box& box) const;
    Raster withLayers(Raster heights, const Window& window) const;

    std::shared_ptr<const RasterSource> source_;
    const DerivedGround* derived_; ///< This is the source, if it is of that kind.
    std::vector<std::shared_ptr<const HeightLayer>> layers_;
    ResultCache* cache_;
};

} // namespace thalweg
