#include "writers/engine_scene.h"

#include "look/river_look.h"
#include "meshes/simplification.h"
#include "writers/bank_survey.h"
#include "writers/displaced_water.h"
#include "writers/eddy_flipbook.h"
#include "writers/fitted_ground.h"

#include <fmt/format.h>

namespace thalweg {
namespace {

/// Returns some of a mesh's triangles with only the vertices that they use.
Mesh subsetOf(const Mesh& mesh, const std::vector<std::uint32_t>& indices) {
    Mesh subset;
    std::map<std::uint32_t, std::uint32_t> numbers;
    for (const std::uint32_t vertex : indices) {
        const auto [entry, isNew] = numbers.try_emplace(vertex, numbers.size());
        if (isNew) {
            subset.positions.push_back(mesh.positions[vertex]);
            subset.normals.push_back(mesh.normals[vertex]);
            subset.uvs.push_back(mesh.uvs[vertex]);
            subset.flows.push_back(mesh.flows[vertex]);
        }
        subset.indices.push_back(entry->second);
    }
    return subset;
}

} // namespace

ExportMesh waterIn(ExportJob& job, FittedGround* ground) {
    job.expect(ExportStage::WaterMesh, 0.3);
    ExportMesh water = job.waterMesh(regionOf(job));
    if (ground != nullptr) {
        ground->lift(water);
    }
    return water;
}

void addGround(ExportJob& job, const ExportMesh& water, const Origin& origin, ObstacleMeshes form,
               Model& model) {
    if (const auto samples = sampleGround(job)) {
        model.push_back(terrainOf(job, *samples, water, origin));
    }
    std::ranges::move(obstacleModelOf(job, origin, form), std::back_inserter(model));
}

std::vector<TextureSet> engineTextureSets(const ExportJob& job, ImageFormat format) {
    std::vector sets{waterTextures(), whitewaterTextures()};
    if (job.look().waters.size() > 1) {
        sets.push_back(looksTextures());
    }
    for (TextureSet& set : sets) {
        set.format = format;
    }
    return sets;
}

ExportPlan enginePlanOf(const ExportJob& job) {
    return {.textureBytes = bytesPerPixelOf(engineTextureSets(job)),
            .hasWaterMesh = true,
            .hasProps = true,
            .hasMaterial = true};
}

TextureTiles cutBy(const TerrainLayout& terrain, const TextureTiles& tiles) {
    if (!terrain.isTiled()) {
        return tiles;
    }
    TextureTiles pieces;
    for (const TextureTile& tile : tiles) {
        for (const TerrainTile& ground : terrain.tiles) {
            const Box common = tile.inner.intersection(terrain.boundsOf(ground.samples));
            if (std::min(common.size().x, common.size().y) > 1e-6) {
                pieces.push_back({tile.suffix + '_' + ground.suffix, tile.area, common});
            }
        }
    }
    return pieces;
}

EngineScene engineSceneOf(ExportJob& job, const TextureTiles& ownTiles, FittedGround* ground) {
    EngineScene scene{placeOrigin(job), job.shard().count > 1 ? allWetTiles(job) : ownTiles,
                      waterIn(job, ground)};
    job.expect(ExportStage::WaterMesh, 0.7);
    scene.model = waterModelOf(
        displacedWater(job, scene.water),
        ground != nullptr ? cutBy(ground->layout(), scene.tiles) : scene.tiles, scene.origin);
    scene.eddyFunctions = writeEddyFlipbook(job, scene.origin);
    job.manifest()["advection"] = job.text("advection");
    return scene;
}

Model waterLevelsOf(ExportJob& job, const Model& water, const std::string& file) {
    // A level is drawn from where its error is under a thousandth of its distance.
    constexpr std::array toleranceMetres{0.04, 0.2};
    constexpr double leastSaving = 0.2;
    Model levels;
    for (const Mesh& mesh : water) {
        auto count = static_cast<double>(mesh.indices.size());
        for (std::size_t level = 0; mesh.isWater() && level < toleranceMetres.size(); ++level) {
            const auto indices =
                simplifiedWithin(mesh.positions, mesh.indices, toleranceMetres.at(level));
            if (static_cast<double>(indices.size()) < (1 - leastSaving) * count) {
                count = static_cast<double>(indices.size());
                levels.push_back(subsetOf(mesh, indices));
                levels.back().name = fmt::format("{}_LOD{}", mesh.name, level + 1);
            }
        }
    }
    if (!levels.empty()) {
        job.manifest()["water_lods"] = {
            {"model", file},
            {"from_metres", {1000 * toleranceMetres[0], 1000 * toleranceMetres[1]}}};
    }
    return levels;
}

void writeWaterLevels(ExportJob& job, const Model& water) {
    if (const Model levels = waterLevelsOf(job, water, "water_lods.glb"); !levels.empty()) {
        writeGlb(job, "water_lods.glb", levels);
    }
}

Model wholeWaterOf(const ExportJob& job, const ExportMesh& water, const Origin& origin) {
    return waterModelOf(water, {{"", job.square(), regionOf(job)}}, origin);
}

Mesh terrainOf(ExportJob& job, const Heightmap& samples, const ExportMesh& water,
               const Origin& origin) {
    const ExportMesh none;
    const ExportMesh& carved = job.isGroundCarved() ? water : none;
    // The ground goes on to the first samples on or past the region's edges, where the water ends.
    return terrainMeshOf(samples, groundDetailOf(job, samples, carved), carved,
                         regionOf(job).grown(0.999 * samples.spacing()), origin);
}

} // namespace thalweg
