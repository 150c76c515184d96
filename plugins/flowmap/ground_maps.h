#pragma once

#include "writers/fitted_ground.h"

#include <set>

namespace thalweg {

using Outputs = std::set<std::string>;

/// Returns nothing unless the project has a terrain, and some output lies on its samples.
std::optional<TerrainLayout> groundLayoutFor(const ExportJob& job, const Outputs& outputs);

/// Writes this shard's part of those outputs, and returns the ground that they were made from.
std::optional<FittedGround> writeGroundMaps(ExportJob& job, const Outputs& outputs);

} // namespace thalweg
