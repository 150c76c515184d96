#include "document/json_file.h"
#include "scatter/props.h"
#include "writers/scatter_files.h"

#include <fmt/format.h>

namespace thalweg {
namespace {

constexpr PixelGrid bedSquares{{}, 16};
constexpr int bedTileSide = 512;
constexpr float tallestBedMetres = 2;

void writeBedTile(ExportJob& job, const Window& window, const std::array<std::string, 2>& names,
                  Key key) {
    std::vector<Raster> picture = job.bedPicture(window);
    for (Raster& channel : std::span(picture).first(3)) {
        for (float& value : channel.values) {
            value = std::pow(value, 1 / 2.2F);
        }
    }
    writeImage(job.path(names[0], key), std::span(picture).first(4), ImageFormat::Png8);

    std::vector relief{picture[4], picture[5], picture[6], picture[6]};
    for (std::size_t pixel = 0; pixel < picture[6].values.size(); ++pixel) {
        const Point tilt{picture[4].values[pixel], picture[5].values[pixel]};
        const std::array normal{tilt.x, tilt.y, std::sqrt(std::max(1 - dot(tilt, tilt), 0.0))};
        for (std::size_t axis = 0; axis < normal.size(); ++axis) {
            relief[axis].values[pixel] = static_cast<float>(normal[axis] + 1) / 2;
        }
        relief[3].values[pixel] = std::min(picture[6].values[pixel] / tallestBedMetres, 1.0F);
    }
    writeImage(job.path(names[1], key), relief, ImageFormat::Png16);
}

} // namespace

void writeBedTextures(ExportJob& job) {
    if (!job.hasBedPicture() || job.thinsProps(regionOf(job))) {
        job.warn(
            job.hasBedPicture()
                ? "There are too many pebbles and plants for bed_textures. Export a smaller extent."
                : "No bed_textures are written, because the project has no pebbles node or reeds "
                  "node.");
        return;
    }
    std::map<GridIndex, Key> contents;
    for (const ExportProps& props : job.props(regionOf(job))) {
        // The textures show only what is small.
        const bool isSmall =
            std::ranges::count(std::span(propNames).first(static_cast<int>(PropKind::Boulder)),
                               props.name) > 0;
        for (const auto& instance :
             std::span(props.instances).first(isSmall ? props.instances.size() : 0)) {
            contents[bedSquares.holding(instance.position)] +=
                hashOf(instance.position, instance.axis, instance.scales, instance.colour);
        }
    }
    const std::vector<std::pair<GridIndex, Key>> squares(contents.begin(), contents.end());
    Json bed{{"height_range", {0, tallestBedMetres}}};
    job.forEach(squares.size(), [&](std::size_t index) {
        const GridIndex square = squares[index].first;
        const Window window =
            PixelGrid{{}, bedSquares.pixelSize / bedTileSide}.window(tileRect(square, bedTileSide));
        Key key = 0;
        for (const GridIndex near : tileRect(square, 1).grown(1).tiles(1)) {
            key += contents.contains(near) ? contents.at(near) : 0;
        }
        const std::string suffix = fmt::format("_{}_{}.png", square.column, -square.row - 1);
        const std::array names{"bed/colour" + suffix, "bed/relief" + suffix};
        if (!job.keep(names[0], key) || !job.keep(names[1], key)) {
            writeBedTile(job, window, names, key);
        }
        return [&bed, names, window] {
            bed["tiles"].push_back(
                {{"colour", names[0]}, {"relief", names[1]}, {"extent", jsonOf(window.bounds())}});
        };
    });
    job.manifest()["bed_textures"] = std::move(bed);
}

} // namespace thalweg
