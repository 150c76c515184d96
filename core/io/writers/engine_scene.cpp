#include "writers/engine_scene.h"

#include "look/river_look.h"
#include "writers/bank_survey.h"
#include "writers/displaced_water.h"
#include "writers/eddy_flipbook.h"
#include "writers/shore_fitting.h"

namespace thalweg {

ExportMesh waterIn(const ExportJob& job, const std::optional<Heightmap>& heightmap) {
    ExportMesh water = job.waterMesh(regionOf(job));
    if (heightmap) {
        liftBuriedWater(*heightmap, water);
    }
    return water;
}

bool addGround(ExportJob& job, const ExportMesh& water, const Origin& origin, ObstacleMeshes form,
               Model& model) {
    const auto samples = sampleGround(job, job.terrainSide(), job.square().bounds());
    if (samples) {
        model.push_back(terrainOf(job, *samples, water, origin));
    }
    std::ranges::move(obstacleModelOf(job, origin, form), std::back_inserter(model));
    return samples.has_value();
}

std::vector<TextureSet> engineTextureSets(const ExportJob& job) {
    std::vector sets{waterTextures(), whitewaterTextures()};
    if (job.look().waters.size() > 1) {
        sets.push_back(looksTextures());
    }
    return sets;
}

EngineScene writeEngineWater(ExportJob& job, ExportMesh water, ImageFormat format) {
    std::vector<TextureSet> sets = engineTextureSets(job);
    for (TextureSet& set : sets) {
        set.format = format;
    }
    EngineScene scene{placeOrigin(job), writeTextures(job, sets), std::move(water)};
    scene.model = waterModelOf(displacedWater(job, scene.water), scene.tiles, scene.origin);
    scene.eddyFunctions = writeEddyFlipbook(job, scene.origin);
    job.manifest()["advection"] = job.text("advection");
    return scene;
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
