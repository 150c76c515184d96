#include "writers/heightmap.h"

#include "bake/export_frame.h"
#include "base/dilation.h"
#include "base/error.h"
#include "document/json_file.h"
#include "writers/shore_fitting.h"
#include "writers/textures.h"

namespace thalweg {
namespace {

constexpr int groundPartSize = 256;

void readGround(ExportJob& job, Heightmap& map) {
    const ChannelReader reader(job);
    const PixelGrid grid{map.window.northWest, map.spacing()};
    const PixelRect whole{0, 0, map.side(), map.side()};
    const std::vector<GridIndex> parts = whole.tiles(groundPartSize);
    job.forEach(parts.size(), [&](std::size_t index) {
        const ExportArea part{grid, tileRect(parts[index], groundPartSize).intersection(whole)};
        const std::vector<Raster> masks = reader.read({"wetness", "bed"}, part);
        copyOverlap(job.maps({"terrain"}, part).front(), part.pixels, map.heights, whole);
        copyOverlap(masks[0], part.pixels, map.wetness, whole);
        copyOverlap(masks[1], part.pixels, map.bed, whole);
        return [] {
        };
    });
}

} // namespace

Point Heightmap::slopeAt(int column, int row, int reach) const {
    const auto [west, east] =
        std::pair(std::max(column - reach, 0), std::min(column + reach, side() - 1));
    const auto [north, south] =
        std::pair(std::max(row - reach, 0), std::min(row + reach, side() - 1));
    return {(heights.at(east, row) - heights.at(west, row)) / (spacing() * (east - west)),
            (heights.at(column, north) - heights.at(column, south)) /
                (spacing() * (south - north))};
}

Raster Heightmap::fractions() const {
    Raster result = heights;
    for (float& value : result.values) {
        value =
            static_cast<float>(std::clamp((value - range[0]) / (range[1] - range[0]), 0.0, 1.0));
    }
    return result;
}

Json Heightmap::describe(const std::string& file) const {
    return {{"file", file},
            {"samples", side()},
            {"spacing", spacing()},
            {"extent", jsonOf(bounds)},
            {"range", range}};
}

std::optional<Heightmap> sampleGround(ExportJob& job, int side, const Box& bounds) {
    if (!job.hasMap("terrain")) {
        return std::nullopt;
    }
    const double spacing = bounds.size().x / (side - 1);
    const Point corner{bounds.low.x - spacing / 2, bounds.high.y + spacing / 2};
    const Raster blank(side, side);
    Heightmap map{{corner, spacing, side, side}, bounds, blank, {}, blank, blank};
    readGround(job, map);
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

Heightmap fittedToWater(ExportJob& job, Heightmap map) {
    if (job.isGroundCarved()) {
        fitGroundToWater(job.waterMesh(map.bounds), map);
    }
    const auto [lowest, highest] = std::ranges::minmax(map.heights.values);
    map.range = heightRangeOf(job, {lowest, highest});
    if (lowest < map.range[0] || highest > map.range[1]) {
        job.warn(
            fmt::format("The terrain spans {:.1f} to {:.1f} m, and is clipped to height_range.",
                        lowest, highest));
    }
    return map;
}

std::optional<Heightmap> heightmapOf(ExportJob& job, int side) {
    std::optional<Heightmap> map = sampleGround(job, side, job.square().bounds());
    return map ? std::optional(fittedToWater(job, std::move(*map))) : std::nullopt;
}

void writeErosionMap(ExportJob& job, const Heightmap& map, const std::string& name) {
    if (!job.hasMap(name)) {
        job.warn(fmt::format("With no erosion node there is no {}.", name));
        return;
    }
    const ExportArea area{{map.window.northWest, map.spacing()}, {0, 0, map.side(), map.side()}};
    Raster fractions = job.maps({name}, area).front();
    const double top = roundedUp(std::max(0.01F, std::ranges::max(fractions.values)));
    for (float& value : fractions.values) {
        value = static_cast<float>(value / top);
    }
    writeImage(job.path(name + ".png"), {&fractions, 1}, ImageFormat::Png16);
    job.manifest()[name] = {
        {"file", name + ".png"}, {"extent", jsonOf(map.bounds)}, {"range", {0, top}}};
}

void writeGroundMask(ExportJob& job, const Heightmap& map, const std::string& name) {
    const Raster& mask = name == "wetness" ? map.wetness : map.bed;
    writeImage(job.path(name + ".png"), {&mask, 1}, ImageFormat::Png8);
    job.manifest()[name] = {{"file", name + ".png"}, {"extent", jsonOf(map.bounds)}};
}

} // namespace thalweg
