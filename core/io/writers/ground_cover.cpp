#include "writers/ground_cover.h"

namespace thalweg {

std::vector<GroundCover> coverIn(const ExportJob& job, const ExportArea& area) {
    // The distance field ends 32 pixels inland, and the material looks no farther than this.
    constexpr float inlandMetres = 30;
    const std::vector<std::pair<std::string, float GroundCover::*>> all{
        {"distance", &GroundCover::inland},
        {"material", &GroundCover::grade},
        {"sediment", &GroundCover::bareness},
        {"eroded", &GroundCover::eroded}};
    std::vector<std::string> names;
    std::vector<float GroundCover::*> members;
    for (const auto& [name, member] : all) {
        if (job.hasMap(name)) {
            names.push_back(name);
            members.push_back(member);
        }
    }
    const std::vector<Raster> maps = job.maps(names, area);
    std::vector<GroundCover> cover(maps.front().values.size());
    for (std::size_t pixel = 0; pixel < cover.size(); ++pixel) {
        for (std::size_t map = 0; map < maps.size(); ++map) {
            cover[pixel].*members[map] = maps[map].values[pixel];
        }
        cover[pixel].inland = std::fmin(-cover[pixel].inland, inlandMetres);
    }
    return cover;
}

std::vector<GroundCover> coverOf(ExportJob& job, const Heightmap& map) {
    constexpr int partSide = 256;
    const PixelRect whole{0, 0, map.side(), map.side()};
    const std::vector<GridIndex> parts = whole.tiles(partSide);
    std::vector<GroundCover> cover(map.heights.values.size());
    job.forEach(parts.size(), [&](std::size_t index) {
        const PixelRect rect = tileRect(parts[index], partSide).intersection(whole);
        const std::vector<GroundCover> part =
            coverIn(job, {{map.window.northWest, map.spacing()}, rect});
        for (std::int64_t row = 0; row < rect.rows; ++row) {
            std::copy_n(&part[row * rect.columns], rect.columns,
                        &cover[(rect.row + row) * map.side() + rect.column]);
        }
        return [] {
        };
    });
    return cover;
}

std::vector<Raster> groundWeightsIn(const ExportJob& job, const ExportArea& area,
                                    const Raster& heights) {
    const std::vector<GroundCover> cover = coverIn(job, area);
    const Window window = area.grid.window(area.pixels);
    std::vector weights(paintedLayerCount, Raster(window.columns, window.rows));
    for (int row = 0; row < window.rows; ++row) {
        for (int column = 0; column < window.columns; ++column) {
            const Point rise{heights.at(column + 2, row + 1) - heights.at(column, row + 1),
                             heights.at(column + 1, row) - heights.at(column + 1, row + 2)};
            const auto own = groundWeightsOf(cover[row * window.columns + column],
                                             norm(rise) / (2 * window.pixelSize));
            for (int layer = 0; layer < paintedLayerCount; ++layer) {
                weights[layer].at(column, row) = own.at(layer);
            }
        }
    }
    return weights;
}

} // namespace thalweg
