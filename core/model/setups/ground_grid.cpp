#include "setups/ground_grid.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "node_data/geometry_json.h"

namespace thalweg {
namespace {

class RasterInMemory : public RasterSource {
public:
    RasterInMemory(std::shared_ptr<const Raster> raster, const Window& window, Key key)
        : raster_(std::move(raster)), window_(window), key_(key) {}

    Key key() const override { return key_; }
    Box bounds() const override { return window_.bounds(); }
    PixelGrid grid() const override { return {window_.northWest, window_.pixelSize}; }

    /// Each pixel is the mean of those under it.
    Raster read(const Window& window) const override {
        Raster means(window.columns, window.rows, noValue);
        const PixelGrid wanted{window.northWest, window.pixelSize};
        for (int row = 0; row < window.rows; ++row) {
            for (int column = 0; column < window.columns; ++column) {
                const Box pixel = wanted.window({column, row, 1, 1}).bounds();
                means.at(column, row) = meanOver(grid().cover(pixel.grown(-window_.pixelSize / 4)));
            }
        }
        return means;
    }

private:
    float meanOver(PixelRect rect) const {
        rect = rect.intersection({0, 0, window_.columns, window_.rows});
        double sum = 0;
        for (auto row = rect.row; row < rect.row + rect.rows; ++row) {
            for (auto column = rect.column; column < rect.column + rect.columns; ++column) {
                sum += raster_->at(column, row);
            }
        }
        return rect.empty()
                   ? noValue
                   : static_cast<float>(sum / static_cast<double>(rect.columns * rect.rows));
    }

    std::shared_ptr<const Raster> raster_;
    Window window_;
    Key key_;
};

Box workedRegionOf(const Node& node, const TerrainTiles& ground) {
    const Box whole = ground.bounds();
    const Box region = extentOf(node).value_or(whole).intersection(whole);
    if (region.size().x <= 0 || region.size().y <= 0) {
        throw Error(
            "The extent of node {} is off the terrain, which spans {:.0f},{:.0f},{:.0f},{:.0f}.",
            node.id, whole.low.x, whole.low.y, whole.high.x, whole.high.y);
    }
    if (region.size().x >= farthestCoordinateMetres) {
        throw Error("The ground is endless, so node {} needs an extent to work in.", node.id);
    }
    return region;
}

} // namespace

Window groundWindowOf(const Node& node, const TerrainTiles& ground, GridLimits limits) {
    const Box region = workedRegionOf(node, ground);
    const auto cellsAt = [&](double size) {
        return (region.size().x / size + 1) * (region.size().y / size + 1);
    };
    PixelGrid grid = ground.grid();
    while (cellsAt(grid.pixelSize) > limits.usualCells) {
        grid.pixelSize *= 2;
    }
    constexpr double finestMetres = 1;
    while (extentOf(node) && cellsAt(grid.pixelSize) < limits.leastCells &&
           grid.pixelSize >= 2 * finestMetres) {
        grid.pixelSize /= 2;
    }
    grid.pixelSize = numberOr(node, "cell_size", grid.pixelSize);
    if (cellsAt(grid.pixelSize) > limits.mostCells) {
        throw Error("Node {0} would have {1:.0f} million cells, and the limit is {2:.0f} million. "
                    "Set {0}.cell_size to {3:.3g} m or more, or give it a smaller extent.",
                    node.id, cellsAt(grid.pixelSize) / 1e6, limits.mostCells / 1e6,
                    1.02 * grid.pixelSize * std::sqrt(cellsAt(grid.pixelSize) / limits.mostCells));
    }
    return grid.window(grid.cover(region));
}

Raster heightsIn(const TerrainTiles& ground, const Window& window, const std::stop_token& stop) {
    const PixelRect whole{0, 0, window.columns, window.rows};
    const std::vector<GridIndex> tiles = whole.tiles(TerrainTiles::tileSize);
    Raster heights(window.columns, window.rows);
    parallelFor(tiles.size(), stop, [&](std::size_t index) {
        const PixelRect rect = tileRect(tiles[index], TerrainTiles::tileSize).intersection(whole);
        const Window part = window.part(rect);
        copyOverlap(ground.smoothHeights(part), rect, heights, whole);
    });
    return heights;
}

TerrainTiles tilesOf(std::shared_ptr<const Raster> raster, const Window& window, Key key,
                     ResultCache& cache) {
    return {std::make_shared<RasterInMemory>(std::move(raster), window, key), cache};
}

std::optional<GroundMask> maskOf(const NodeContext& context, const Box& terrain) {
    const auto& files = context.node.get<Paths>("mask");
    if (files.empty()) {
        return std::nullopt;
    }
    const bool isPicture = lowered(toText(files.front().extension())) == ".png";
    const DemSettings mask{.files = files,
                           .heightUnit = 1,
                           .size = isPicture ? terrain.size().x : 0,
                           .heightRange = isPicture ? 1.0 : 0.0,
                           .encoding = HeightEncoding::Plain};
    return GroundMask{{openDem(mask, Crs::parse(context.crs)), context.caches.tiles},
                      isPicture ? terrain.low : Point()};
}

} // namespace thalweg
