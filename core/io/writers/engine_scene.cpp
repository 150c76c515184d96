#include "writers/engine_scene.h"

#include "writers/eddy_flipbook.h"
#include "writers/scatter_files.h"
#include "writers/shore_fitting.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace thalweg {
namespace {

/// The shared shaders use only what GLSL and HLSL have in common, apart from these names.
std::string asHlsl(const std::string& glsl) {
    return QString::fromStdString(glsl)
        .replace(QRegularExpression(R"(\bvec([234])\b)"), R"(float\1)")
        .replace(QRegularExpression(R"(\bmix\()"), "lerp(")
        .replace(QRegularExpression(R"(\bfract\()"), "frac(")
        .toStdString();
}

} // namespace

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

EngineScene writeEngineWater(ExportJob& job, ExportMesh water, ImageFormat format) {
    std::vector sets{waterTextures(), whitewaterTextures()};
    for (TextureSet& set : sets) {
        set.format = format;
    }
    EngineScene scene{placeOrigin(job), writeTextures(job, sets), std::move(water)};
    scene.model = waterModelOf(scene.water, scene.tiles, scene.origin);
    scene.eddyFunctions = writeEddyFlipbook(job, scene.origin);
    job.manifest()["advection"] = job.text("advection");
    return scene;
}

Model wholeWaterOf(const ExportJob& job, const ExportMesh& water, const Origin& origin) {
    return waterModelOf(water, {{"", job.square(), regionOf(job)}}, origin);
}

Mesh terrainOf(const ExportJob& job, const Heightmap& samples, const ExportMesh& water,
               const Origin& origin) {
    const ExportMesh none;
    // The ground goes on to the first samples on or past the region's edges, where the water ends.
    return terrainMeshOf(samples, job.isGroundCarved() ? water : none,
                         regionOf(job).grown(0.999 * samples.spacing()), origin);
}

Fillings shaderFillings(const ExportJob& job, const EngineScene& scene, ShaderLanguage language) {
    const std::string glsl = filledIn(":/exported/flow.glsl") + "\n" + scene.eddyFunctions + "\n" +
                             filledIn(":/exported/material.glsl");
    const std::string grain =
        filledIn(":/exported/flow.glsl") + "\n" + filledIn(":/exported/falls.glsl") + "\n";
    return {{"IN_FALL", fallBoxFunction(job, scene.origin)},
            {"FALL_FUNCTIONS", grain + filledIn(":/exported/material.glsl") + "\n" +
                                   filledIn(":/exported/fall_material.glsl")},
            {"PLACING_FUNCTIONS", filledIn(":/exported/particle_placing.glsl")},
            {"PARTICLE_FUNCTIONS", grain + filledIn(":/exported/particles.glsl")},
            {"FUNCTIONS", language == ShaderLanguage::Hlsl ? asHlsl(glsl) : glsl},
            {"PIXEL_SIZE", fmt::format("{:.6f}", job.grid().pixelSize)},
            {"IS_ADAPTIVE", job.text("advection") == "adaptive" ? "true" : "false"}};
}

} // namespace thalweg
