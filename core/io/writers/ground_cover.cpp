#include "writers/ground_cover.h"

#include "document/json_file.h"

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

std::vector<Raster> groundWeightsOf(ExportJob& job, const Heightmap& map) {
    const std::vector<GroundCover> cover = coverOf(job, map);
    std::vector weights(paintedLayerCount, Raster(map.side(), map.side()));
    for (int row = 0; row < map.side(); ++row) {
        for (int column = 0; column < map.side(); ++column) {
            const auto own =
                groundWeightsOf(cover[row * map.side() + column], norm(map.slopeAt(column, row)));
            for (int layer = 0; layer < paintedLayerCount; ++layer) {
                weights[layer].at(column, row) = own.at(layer);
            }
        }
    }
    return weights;
}

void writeGroundWeights(ExportJob& job, const Heightmap& map) {
    const std::vector<Raster> weights = groundWeightsOf(job, map);
    Json entry{{"extent", jsonOf(map.bounds)}};
    for (std::size_t layer = 0; layer < weights.size(); ++layer) {
        const std::string file = std::string("weights/") + groundLayerNames.at(layer) + ".png";
        writeImage(job.path(file), {&weights[layer], 1}, ImageFormat::Png8);
        entry["files"][groundLayerNames.at(layer)] = file;
    }
    job.manifest()["weights"] = std::move(entry);
}

} // namespace thalweg
