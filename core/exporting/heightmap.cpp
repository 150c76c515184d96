#include "exporting/heightmap.h"

#include "bake/export_frame.h"
#include "base/error.h"
#include "base/spreading.h"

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

void digAround(Heightmap& map, Point point, double height) {
    const Point pixel = map.window.toPixels(point);
    const PixelRect corners =
        PixelRect{std::llround(std::floor(pixel.x)), std::llround(std::floor(pixel.y)), 2, 2}
            .intersection({0, 0, map.side(), map.side()});
    for (auto row = corners.row; row < corners.row + corners.rows; ++row) {
        for (auto column = corners.column; column < corners.column + corners.columns; ++column) {
            float& ground = map.heights.at(column, row);
            ground = std::min(ground, static_cast<float>(height));
        }
    }
}

/// A stream that runs between the samples would be buried.
void digThinStreams(const ExportJob& job, Heightmap& map) {
    for (const ExportReach& reach : job.reaches()) {
        for (std::size_t end = 1; end < reach.points.size() && !reach.culvert; ++end) {
            const ExportSection& section = reach.sections[end];
            const Point from = reach.points[end - 1];
            const double steps = std::ceil(2 * distance(from, reach.points[end]) / map.spacing());
            for (int step = 0; step < steps && section.width < 2 * map.spacing(); ++step) {
                digAround(map, mix(from, reach.points[end], step / steps),
                          mix(reach.sections[end - 1].level, section.level, step / steps) -
                              section.depth);
            }
        }
    }
}

} // namespace

Raster Heightmap::shares() const {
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

std::optional<Heightmap> heightmapOf(ExportJob& job, int side) {
    return heightmapOf(job, side, job.square().bounds());
}

std::optional<Heightmap> heightmapOf(ExportJob& job, int side, const Box& bounds) {
    if (!job.hasMap("terrain")) {
        return std::nullopt;
    }
    const double spacing = bounds.size().x / (side - 1);
    const Point corner{bounds.low.x - spacing / 2, bounds.high.y + spacing / 2};
    const Raster blank(side, side);
    Heightmap map{{corner, spacing, side, side}, bounds, blank, {}, blank, blank};
    readGround(job, map);
    digThinStreams(job, map);
    for (const float height : map.heights.values) {
        map.isKnown.push_back(!std::isnan(height));
    }
    if (std::ranges::count(map.isKnown, true) == 0) {
        job.warn("The terrain does not reach this extent, and is left out.");
        return std::nullopt;
    }
    spread({&map.heights}, side);
    const auto [lowest, highest] = std::ranges::minmax(map.heights.values);
    map.range = heightRangeOf(job, {lowest, highest});
    if (lowest < map.range[0] || highest > map.range[1]) {
        job.warn(
            fmt::format("The terrain spans {:.1f} to {:.1f} m, and is clipped to height_range.",
                        lowest, highest));
    }
    return map;
}

void writeErosionMap(ExportJob& job, const Heightmap& map, const std::string& name) {
    if (!job.hasMap(name)) {
        job.warn(fmt::format("With no erosion node there is no {}.", name));
        return;
    }
    const ExportArea area{{map.window.northWest, map.spacing()}, {0, 0, map.side(), map.side()}};
    Raster shares = job.maps({name}, area).front();
    const double top = roundedUp(std::max(0.01F, std::ranges::max(shares.values)));
    for (float& value : shares.values) {
        value = static_cast<float>(value / top);
    }
    writeImage(job.path(name + ".png"), {&shares, 1}, ImageFormat::Png16);
    job.manifest()[name] = {
        {"file", name + ".png"}, {"extent", jsonOf(map.bounds)}, {"range", {0, top}}};
}

void writeGroundMask(ExportJob& job, const Heightmap& map, const std::string& name) {
    const Raster& mask = name == "wetness" ? map.wetness : map.bed;
    writeImage(job.path(name + ".png"), {&mask, 1}, ImageFormat::Png8);
    job.manifest()[name] = {{"file", name + ".png"}, {"extent", jsonOf(map.bounds)}};
}

} // namespace thalweg
