#pragma once

// A heightmap's samples miss the shore, so the ground between them would leave the water's edge in
// the air, or bury a stream. These functions make the two meet.

#include "bake/exporter.h"

namespace thalweg {

/// Moves the samples beside water towards its level, until no shore is more than 5 cm over the
/// ground and open water is clear of it. Where the cells are too coarse for both, the shore comes
/// first. Returns 1 round each cell whose ground then buries the water, and 0 elsewhere.
Raster fitGroundToWater(const ExportMesh& water, const Window& window, Raster& heights);

/// Returns how far a vertex must rise to lie on top of such ground. It must be among the samples.
double liftOver(const Window& window, const Raster& heights, const Raster& buried,
                const ExportVertex& vertex, bool isOnShore);

std::vector<bool> shoreVerticesOf(const ExportMesh& water);

} // namespace thalweg
