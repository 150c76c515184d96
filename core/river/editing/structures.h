#pragma once

#include "network/river_network.h"

namespace thalweg {

/// The index of the structure that is nearest to a point and within `range` metres, or -1.
int structureNear(const RiverNetwork& network, Point point, double range);

} // namespace thalweg
