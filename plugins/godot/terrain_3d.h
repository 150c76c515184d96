#pragma once

#include "writers/engine_scene.h"
#include "writers/fitted_ground.h"

namespace thalweg {

/// Terrain3D cannot be moved, and its regions start at the scene's origin. So its heights have a
/// lattice of their own. There is none if the export is to have no such heights.
std::optional<TerrainLayout> terrain3dLayoutOf(const ExportJob& job);

/// Writes this shard's heights and control maps.
std::optional<FittedGround> writeTerrain3dMaps(ExportJob& job);

/// Writes the water that fits those heights. Returns how to import it all, in words.
std::string writeTerrain3dScene(ExportJob& job, const EngineScene& scene, FittedGround& ground);

} // namespace thalweg
