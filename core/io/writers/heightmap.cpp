#include "writers/heightmap.h"

#include "base/dilation.h"
#include "writers/textures.h"

namespace thalweg {

Point Heightmap::slopeAt(int column, int row, int reach) const {
    const auto [west, east] =
        std::pair(std::max(column - reach, 0), std::min(column + reach, side() - 1));
    const auto [north, south] =
        std::pair(std::max(row - reach, 0), std::min(row + reach, side() - 1));
    return {(heights.at(east, row) - heights.at(west, row)) / (spacing() * (east - west)),
            (heights.at(column, north) - heights.at(column, south)) /
                (spacing() * (south - north))};
}

std::optional<Heightmap> sampleGround(ExportJob& job) {
    if (!job.hasMap("terrain")) {
        return std::nullopt;
    }
    const Box bounds = job.square().bounds();
    const int side = job.terrainSide();
    const double spacing = bounds.size().x / (side - 1);
    const PixelGrid grid{{bounds.low.x - spacing / 2, bounds.high.y + spacing / 2}, spacing};
    const ChannelReader reader(job);
    job.expect(ExportStage::TerrainMesh, 0.3);
    std::vector<Raster> maps = readInParts(job, {0, 0, side, side}, 2, [&](const PixelRect& rect) {
        return std::vector{job.maps({"terrain"}, {grid, rect}).front(),
                           reader.read({"wetness"}, {grid, rect}).front()};
    });
    Heightmap map{grid.window({0, 0, side, side}), std::move(maps[0]), {}, std::move(maps[1])};
    for (const float height : map.heights.values) {
        map.isKnown.push_back(!std::isnan(height));
    }
    if (std::ranges::count(map.isKnown, true) == 0) {
        job.warn("The terrain does not reach this extent, and is left out.");
        return std::nullopt;
    }
    dilate({&map.heights}, side);
    return map;
}

} // namespace thalweg
