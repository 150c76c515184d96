#include "terrain_3d.h"

#include "writers/ground_cover.h"

#include <fmt/format.h>

#include <bit>
#include <numeric>

namespace thalweg {
namespace {

/// Terrain3D's usual `region_size`, in samples.
constexpr int regionSide = 256;

/// The last row and column would begin further regions.
void writeWholeRegions(ExportJob& job, const std::string& name, const Raster& samples) {
    const int side = samples.columns - 1;
    Raster within(side, side);
    copyOverlap(samples, {0, 0, side + 1, side + 1}, within, {0, 0, side, side});
    writeImage(job.path(name), {&within, 1}, ImageFormat::ExrFloat);
}

/// A control map has the two heaviest layers and their blend in the bits of each float.
Raster controlMapOf(const std::vector<Raster>& weights) {
    Raster control = weights.front();
    std::array<std::uint32_t, paintedLayerCount> layers{};
    for (std::size_t sample = 0; sample < control.values.size(); ++sample) {
        const auto weightOf = [&](std::uint32_t layer) {
            return weights[layer].values[sample];
        };
        std::iota(layers.begin(), layers.end(), 0);
        std::ranges::partial_sort(layers, layers.begin() + 2, std::greater(), weightOf);
        const auto blend = static_cast<std::uint32_t>(
            std::lround(255 * weightOf(layers[1]) / (weightOf(layers[0]) + weightOf(layers[1]))));
        control.values[sample] =
            std::bit_cast<float>(layers[0] << 27U | layers[1] << 22U | blend << 14U);
    }
    return control;
}

} // namespace

std::string writeTerrain3d(ExportJob& job, const EngineScene& scene) {
    const Origin& origin = scene.origin;
    const double spacing = job.square().bounds().size().x / (job.terrainSide() - 1);
    const PixelGrid regions{origin.map, regionSide * spacing};
    PixelRect covered = regions.cover(job.square().bounds());
    covered.columns = covered.rows = std::max(covered.columns, covered.rows);
    const int side = regionSide * static_cast<int>(covered.columns);
    auto samples = sampleGround(job, side + 1, regions.window(covered).bounds());
    if (!samples) {
        return "";
    }
    const Heightmap map = fittedToWater(job, std::move(*samples));
    Raster heights = map.heights;
    for (float& height : heights.values) {
        height = static_cast<float>(height - origin.elevation);
    }
    writeWholeRegions(job, "terrain3d/heights.exr", heights);
    writeWholeRegions(job, "terrain3d/control.exr", controlMapOf(groundWeightsOf(job, map)));
    // These heights cannot follow a stream's steps, so they get water that is lifted onto them.
    Model model = waterModelOf(waterIn(job, map), scene.tiles, origin);
    std::ranges::move(obstacleModelOf(job, origin, ObstacleMeshes::Merged),
                      std::back_inserter(model));
    writeGlb(job, "terrain3d/river.glb", model);

    const double west = static_cast<double>(covered.column) * regions.pixelSize;
    const double north = static_cast<double>(covered.row) * regions.pixelSize;
    job.manifest()["terrain3d"] = {
        {"file", "terrain3d/heights.exr"}, {"control", "terrain3d/control.exr"},
        {"model", "terrain3d/river.glb"},  {"samples", side},
        {"vertex_spacing", spacing},       {"corner", {west, north}}};
    return fmt::format("\nFor Terrain3D, put `terrain3d/river.glb`, whose water fits its heights, "
                       "in the place of `river.glb` in `river.tscn`.\n"
                       "Then import `terrain3d/heights.exr` with a\n"
                       "`vertex_spacing` of {}, a `region_size` of {} or less, and its corner at "
                       "X = {}, Z = {}. `terrain3d/control.exr` is its control map.\nThat numbers "
                       "the textures in `ground` from 0, in this order: {}.\n",
                       spacing, regionSide, west, north,
                       fmt::join(std::span(groundLayerNames).first(paintedLayerCount), ", "));
}

} // namespace thalweg
