#include "writers/displaced_water.h"

#include "bake/raised_mesh.h"
#include "base/easing.h"

#include <map>
#include <set>

namespace thalweg {
namespace {

constexpr int waveBlockSide = 64;
constexpr double waveToleranceMetres = 0.02;

/// The height of the waves, in those blocks of pixels that have any.
class WaveHeights {
public:
    explicit WaveHeights(ExportJob& job) : grid_(job.grid()) {
        const std::vector<ExportTile> tiles = job.wetTiles(waveBlockSide);
        std::set<GridIndex> wanted;
        for (const ExportTile& tile : tiles) {
            std::ranges::copy(tile.pixels.tiles(waveBlockSide),
                              std::inserter(wanted, wanted.end()));
        }
        const std::vector blocks(wanted.begin(), wanted.end());
        job.forEach(blocks.size(), [&](std::size_t index) {
            return [this, block = blocks[index], heights = heightsIn(job, blocks[index])] {
                const auto rough = std::ranges::count_if(heights, [](const auto& height) {
                    return std::abs(height[0]) > waveToleranceMetres;
                });
                if (rough > 0) {
                    blocks_[block] = heights;
                    roughArea += static_cast<double>(rough) * grid_.pixelSize * grid_.pixelSize;
                }
            };
        });
    }

    double operator()(Point point) const {
        const Point pixel = grid_.window({0, 0, 1, 1}).toPixels(point);
        const GridIndex index{std::llround(std::floor(pixel.y / waveBlockSide)),
                              std::llround(std::floor(pixel.x / waveBlockSide))};
        const auto found = blocks_.find(index);
        const Point corner =
            Point{static_cast<double>(index.column), static_cast<double>(index.row)} *
            waveBlockSide;
        return found == blocks_.end()
                   ? 0
                   : interpolated(found->second.data(), waveBlockSide + 1, pixel - corner)[0];
    }

    double roughArea = 0;

private:
    using Block = std::vector<std::array<float, 1>>;

    Block heightsIn(const ExportJob& job, GridIndex index) const {
        PixelRect rect = tileRect(index, waveBlockSide);
        rect.columns = rect.rows = waveBlockSide + 1;
        const std::vector<Raster> maps = job.maps({"crest_height", "distance"}, {grid_, rect});
        Block heights(maps[0].values.size());
        std::ranges::transform(
            maps[0].values, maps[1].values, heights.begin(), [&](float height, float offshore) {
                return std::array{offshore > 0 ? height * static_cast<float>(smootherStep(
                                                              offshore / grid_.pixelSize - 0.7))
                                               : 0};
            });
        return heights;
    }

    PixelGrid grid_;
    std::map<GridIndex, Block> blocks_;
};

} // namespace

ExportMesh displacedWater(ExportJob& job, ExportMesh water) {
    constexpr double mostAddedVertices = 400'000;
    const WaveHeights heights(job);
    if (heights.roughArea > 0) {
        const double shortest = std::max({0.25, 1.2 * job.grid().pixelSize,
                                          std::sqrt(5 * heights.roughArea / mostAddedVertices)});
        raiseMesh(std::cref(heights), {waveToleranceMetres, shortest}, water);
    }
    return water;
}

} // namespace thalweg
