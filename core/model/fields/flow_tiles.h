#pragma once

#include "fields/sampling.h"
#include "fields/water_cells.h"

namespace thalweg {

class ThinFlow;

/// The maps of one rectangle of pixels. The rasters are empty if no water is near.
struct FlowPixels : FlowRasters {
    Raster distance;

    bool empty() const { return depth.values.empty(); }
    std::size_t bytes() const { return 3 * depth.bytes() + distance.bytes(); }
};

/// A flow field as pixels. They are computed and cached in fixed blocks of the grid, so neither
/// the way they are asked for nor the number of threads changes any.
class FlowTiles {
public:
    static constexpr int blockSize = 64;
    /// How far from the water the distance field goes.
    static constexpr int landRangePixels = 32;

    /// Draws the water of the block that has a key, and returns true, if it knows it already.
    using Recall = std::function<bool(Key, FlowRasters&)>;

    FlowTiles(CellSource cells, const PixelGrid& grid, ResultCache& cache,
              Sampling sampling = Sampling::Centres, Recall recall = {})
        : cells_(std::move(cells)),
          grid_(grid),
          cache_(cache),
          sampling_(sampling),
          recall_(std::move(recall)) {}

    const PixelGrid& grid() const { return grid_; }

    /// The same, with an empty raster of distances. They cost more than the flow, and reach
    /// farther.
    FlowTiles withoutDistances() const;

    std::shared_ptr<const FlowPixels> block(GridIndex index, const std::stop_token& stop) const;

    /// Changes whenever a block does.
    Key keyOf(GridIndex index) const { return keyOf(tileRect(index, blockSize)); }

    /// Computes any rectangle at once, and keeps nothing. This draws the viewport's tiles and the
    /// blocks of an export alike.
    FlowPixels draw(const PixelRect& rect, const std::stop_token& stop) const {
        return compute(grid_.window(rect), sourcesOf(rect), stop);
    }
    Key keyOf(const PixelRect& rect) const { return sourcesOf(rect).key; }

    /// How many metres from the water the distance field goes.
    double landRange() const;

    /// Never empty: far from water it is all land.
    FlowPixels pixels(const PixelRect& rect, const std::stop_token& stop) const;

    /// The blocks of a rectangle that may be within `marginPixels` of water, sorted.
    std::vector<GridIndex> blocksNearWater(const PixelRect& rect, int marginPixels,
                                           const std::stop_token& stop) const;

private:
    struct Sources {
        std::vector<WaterCell> wetCells;
        std::vector<WaterCell> nearCells;
        Key key = 0;
    };

    Sources sourcesOf(const PixelRect& rect) const;
    std::vector<WaterCell> cellsTouching(const Box& box) const;
    /// How far beyond a cell's water its pixels may change.
    int spillPixels() const;
    FlowRasters sample(const Window& window, const std::vector<WaterCell>& cells,
                       const std::stop_token& stop) const;
    FlowRasters drawMap(const Window& window, const std::vector<WaterCell>& cells, ThinFlow thin,
                        const std::stop_token& stop) const;
    FlowPixels compute(const Window& window, const Sources& sources,
                       const std::stop_token& stop) const;
    std::vector<GridIndex> blocksNear(const Outline& outline, const PixelRect& rect,
                                      int marginPixels) const;

    CellSource cells_;
    PixelGrid grid_;
    ResultCache& cache_;
    Sampling sampling_;
    Recall recall_;
    bool hasDistances_ = true;
};

} // namespace thalweg
