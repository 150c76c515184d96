#pragma once

#include "values/water_source.h"

namespace thalweg {

/// The height of an obstacle's waterline: that of the water that it stands in or beside, or else
/// that of the carved ground. The terrain may be null.
double standingHeightOf(const PlacedObstacle& obstacle, const WaterSource& source,
                        const Terrain* terrain);

/// Not-a-number on land, and for water with no levels.
double levelAt(const WaterSource& source, Point point);

} // namespace thalweg
