#include "terrain_3d.h"

#include "look/ground_layers.h"
#include "writers/terrain_files.h"

#include <fmt/format.h>

#include <bit>
#include <numeric>

namespace thalweg {
namespace {

/// Terrain3D's usual `region_size`, in samples.
constexpr int regionSide = 256;

/// The last row and column would begin further regions.
QByteArray encodeRegions(const Raster& samples) {
    Raster within(samples.columns - 1, samples.rows - 1);
    copyOverlap(samples, {0, 0, samples.columns, samples.rows}, within,
                {0, 0, within.columns, within.rows});
    return encodeImage({&within, 1}, ImageFormat::ExrFloat);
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

std::optional<TerrainLayout> terrain3dLayoutOf(const ExportJob& job) {
    const bool isWanted =
        job.text("godot_version") == "4" && job.text("terrain3d") == "on" && !job.isDraft();
    return isWanted ? terrainLayoutOf(job, {.regionCells = regionSide}) : std::nullopt;
}

std::optional<FittedGround> writeTerrain3dMaps(ExportJob& job) {
    std::optional<FittedGround> ground = FittedGround::over(job, terrain3dLayoutOf(job));
    if (!ground) {
        return std::nullopt;
    }
    const TerrainLayout& layout = ground->layout();
    const Origin origin = placeOrigin(job);
    const auto heights = [&](std::vector<Raster> maps) {
        for (float& height : maps.front().values) {
            height = static_cast<float>(height - origin.elevation);
        }
        return encodeRegions(maps.front());
    };
    const auto control = [](const std::vector<Raster>& weights) {
        return encodeRegions(controlMapOf(weights));
    };
    const auto placing = [&](const Box& bounds) {
        const Point corner{bounds.low.x - origin.map.x, origin.map.y - bounds.high.y};
        const auto vertices = [&](double metres) {
            return std::lround(metres / layout.spacing());
        };
        return Json{
            {"corner",
             {layout.spacing() * vertices(corner.x), layout.spacing() * vertices(corner.y)}},
            {"corner_vertices", {vertices(corner.x), vertices(corner.y)}}};
    };
    job.manifest()["terrain3d"] = {
        {"samples", layout.tiles.front().samples.columns - 1},
        {"vertex_spacing", layout.spacing()},
        {"region_size", layout.isTiled() ? layout.tiles.front().samples.columns - 1 : regionSide}};
    writeTerrainFiles(job, *ground,
                      {{"terrain3d/heights", ".exr", {"heights"}, heights, "terrain3d"},
                       {"terrain3d/control",
                        ".exr",
                        {groundLayerNames.begin(), groundLayerNames.begin() + paintedLayerCount},
                        control,
                        "terrain3d",
                        "/control"}},
                      placing);
    return ground;
}

std::string writeTerrain3dScene(ExportJob& job, const EngineScene& scene, FittedGround& ground) {
    // These heights cannot follow a stream's steps, so they get water that is lifted onto them.
    ExportMesh water = scene.water;
    ground.lift(water);
    Model model = waterModelOf(water, cutBy(ground.layout(), scene.tiles), scene.origin);
    std::ranges::move(obstacleModelOf(job, scene.origin, ObstacleMeshes::Merged),
                      std::back_inserter(model));
    writeGlb(job, "terrain3d/river.glb", model);
    writeBytes(job, "terrain3d/import.gd", filledIn(":/godot/parts/import_terrain_3d.gd"));
    job.manifest()["terrain3d"]["model"] = "terrain3d/river.glb";
    return fmt::format(
        "\nFor Terrain3D, put `terrain3d/river.glb`, whose water fits its heights, in the place of "
        "`river.glb` in `river.tscn`.\n"
        "Then select a new Terrain3D node that has a data directory, open `terrain3d/import.gd`, "
        "and choose **File ▸ Run**.\n"
        "The control maps number the textures in `ground` from 0, in this order: {}.\n",
        fmt::join(std::span(groundLayerNames).first(paintedLayerCount), ", "));
}

} // namespace thalweg
