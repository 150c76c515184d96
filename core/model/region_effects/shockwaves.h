#pragma once

#include "values/water_source.h"
#include "waves/crests.h"

namespace thalweg {

/// Null if the water has no waves node, or the obstacle is far from any.
std::shared_ptr<const NearFlow> nearFlowOf(const WaterSource& source,
                                           const PlacedObstacle& obstacle);
/// Whether or not there is a waves node.
std::shared_ptr<const NearFlow> nearFlowOf(const WaterSource& source,
                                           const PlacedObstacle& obstacle, double rangeRadii);

/// At rest, those of every obstacle whose strips may touch a box.
Crests crestsNear(const WaterSource& source, const Box& box);
/// Changes whenever those do, and is 0 if there can be none.
Key crestsKeyNear(const WaterSource& source, const Box& box);

} // namespace thalweg
