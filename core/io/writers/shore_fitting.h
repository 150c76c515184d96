#pragma once

// A heightmap's samples miss the shore, so the ground between them would leave the water's edge in
// the air, or bury a stream. These functions make the two meet.

#include "writers/heightmap.h"

namespace thalweg {

/// Moves the samples beside water towards its level, until no shore is more than 5 cm over the
/// ground and open water is clear of it. Where the cells are too coarse for both, the shore comes
/// first, and `Heightmap::buried` marks the place.
void fitGroundToWater(const ExportMesh& water, Heightmap& map);

/// Lays the water on top of the ground where a fitted heightmap buries it.
void liftBuriedWater(const Heightmap& map, ExportMesh& water);

} // namespace thalweg
