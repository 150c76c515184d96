#pragma once

#include "writers/model.h"

namespace thalweg {

/// The parts of a scene that every engine's preset starts from.
struct EngineScene {
    Origin origin;
    TextureTiles tiles;
    ExportMesh water;
    Model model;               ///< The water, by tile.
    std::string eddyFunctions; ///< The GLSL that plays the eddies' flipbook.
};

/// Returns the water mesh of the job's region, lifted wherever the heightmap would bury it.
ExportMesh waterIn(const ExportJob& job, const std::optional<Heightmap>& heightmap = {});

/// Writes the water and whitewater textures and any eddies, and returns the meshes that use them.
EngineScene writeEngineWater(ExportJob& job, ExportMesh water,
                             ImageFormat format = ImageFormat::ExrHalf);

/// Adds the terrain, if there is one, and the obstacles. Returns whether there is terrain.
bool addGround(ExportJob& job, const ExportMesh& water, const Origin& origin, ObstacleMeshes form,
               Model& model);

/// The water as one mesh, whose UVs span the job's square.
Model wholeWaterOf(const ExportJob& job, const ExportMesh& water, const Origin& origin);

/// The terrain in the job's square, or only in the extent if the user gave one.
Mesh terrainOf(const ExportJob& job, const Heightmap& samples, const ExportMesh& water,
               const Origin& origin);

enum class ShaderLanguage { Glsl, Hlsl };

/// Returns the text for these placeholders in templates: `@FUNCTIONS@` (flow.glsl, eddies.glsl and
/// material.glsl), `@PIXEL_SIZE@` and `@IS_ADAPTIVE@`; and in GLSL alone `@IN_FALL@`,
/// `@FALL_FUNCTIONS@`, `@PLACING_FUNCTIONS@` and `@PARTICLE_FUNCTIONS@`.
Fillings shaderFillings(const ExportJob& job, const EngineScene& scene, ShaderLanguage language);

} // namespace thalweg
