#pragma once

#include "writers/model.h"

namespace thalweg {

/// The parts of a scene that every engine's preset starts from.
struct EngineScene {
    Origin origin;
    TextureTiles tiles;
    ExportMesh water;
    Model model;               ///< The water, by tile, with its waves.
    std::string eddyFunctions; ///< The GLSL that plays the eddies' flipbook.
};

/// Returns the water mesh of the job's region, lifted wherever the heightmap would bury it.
ExportMesh waterIn(const ExportJob& job, const std::optional<Heightmap>& heightmap = {});

/// Returns the sets of textures that the material reads.
std::vector<TextureSet> engineTextureSets(const ExportJob& job);

/// Writes the textures of the water and of any eddies, and returns the meshes that use them.
EngineScene writeEngineWater(ExportJob& job, ExportMesh water,
                             ImageFormat format = ImageFormat::ExrHalf);

/// Adds the terrain, if there is one, and the obstacles. Returns whether there is terrain.
bool addGround(ExportJob& job, const ExportMesh& water, const Origin& origin, ObstacleMeshes form,
               Model& model);

/// The water as one mesh, whose UVs span the job's square.
Model wholeWaterOf(const ExportJob& job, const ExportMesh& water, const Origin& origin);

/// The terrain in the job's square, or only in the extent if the user gave one.
Mesh terrainOf(ExportJob& job, const Heightmap& samples, const ExportMesh& water,
               const Origin& origin);

} // namespace thalweg
