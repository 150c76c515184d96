#pragma once

#include "writers/model.h"
#include "writers/terrain_layout.h"

namespace thalweg {

/// The parts of a scene that every engine's preset starts from.
struct EngineScene {
    Origin origin;
    TextureTiles tiles;
    ExportMesh water;
    Model model;               ///< The water, by tile, with its waves.
    std::string eddyFunctions; ///< The GLSL that plays the eddies' flipbook.
};

class FittedGround;

/// Returns the water mesh of the job's region, lifted wherever the ground would bury it, if there
/// is any.
ExportMesh waterIn(ExportJob& job, FittedGround* ground = nullptr);

/// Returns the sets of textures that the material reads.
std::vector<TextureSet> engineTextureSets(const ExportJob& job,
                                          ImageFormat format = ImageFormat::ExrHalf);

/// Returns the plan of a preset that writes those, the water's mesh, the props and the material.
ExportPlan enginePlanOf(const ExportJob& job);

/// Cuts the water's tiles where the terrain's meet. Each piece is named after both, as
/// "water_3_1__x0_y2".
TextureTiles cutBy(const TerrainLayout& terrain, const TextureTiles& tiles);

/// Makes the water's meshes, and writes the textures of any eddies. It is for the first shard,
/// whose own tiles are given. The ground may be null.
EngineScene engineSceneOf(ExportJob& job, const TextureTiles& ownTiles,
                          FittedGround* ground = nullptr);

/// Returns coarser meshes for the water, named as "water_3_1_LOD1". They have all its edges, so
/// tiles meet at any level. It lists them in the manifest as a file's.
Model waterLevelsOf(ExportJob& job, const Model& water, const std::string& file);
/// Writes those as `water_lods.glb`, if there are any.
void writeWaterLevels(ExportJob& job, const Model& water);

/// Adds the terrain, if there is one, and the obstacles.
void addGround(ExportJob& job, const ExportMesh& water, const Origin& origin, ObstacleMeshes form,
               Model& model);

/// The water as one mesh, whose UVs span the job's square.
Model wholeWaterOf(const ExportJob& job, const ExportMesh& water, const Origin& origin);

/// The terrain in the job's square, or only in the extent if the user gave one.
Mesh terrainOf(ExportJob& job, const Heightmap& samples, const ExportMesh& water,
               const Origin& origin);

} // namespace thalweg
