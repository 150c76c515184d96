#pragma once

#include "writers/engine_scene.h"

namespace thalweg {

/// Terrain3D cannot be moved, and its regions start at the scene's origin. So its heights have a
/// lattice of their own, which covers the job's square with whole regions. Returns how to import
/// them, in words.
std::string writeTerrain3d(ExportJob& job, const EngineScene& scene);

} // namespace thalweg
