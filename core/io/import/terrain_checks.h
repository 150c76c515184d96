#pragma once

// What an import asks of its DEM.

#include "base/height_at.h"
#include "base/problem.h"
#include "fields/terrain_tiles.h"
#include "gis/dem.h"
#include "network/river_network.h"

namespace thalweg {

/// Throws unless some water lies on the DEM.
void requireOverlap(const std::vector<Reach>& reaches, const std::vector<WaterArea>& areas,
                    const TerrainTiles& terrain, const DemSettings& dem);

/// Says how its heights were read, and doubts those that no ground has.
void noteHeights(const TerrainTiles& terrain, const DemSettings& dem,
                 std::vector<std::string>& notes, Problems& problems);

/// Lidar has no heights on the water itself, so those of the banks stand in for them.
HeightAt groundAcrossHoles(const TerrainTiles& terrain);

} // namespace thalweg
