#pragma once

#include "network/river_network.h"

namespace thalweg {

/// The index of the structure that is nearest to a point and within `range` metres, or -1.
int structureNear(const RiverNetwork& network, Point point, double range);

/// The same within the range of an anchor, but it throws if there is none.
int requireStructure(const RiverNetwork& network, Point point);

/// The index of the lake that the dam at a position holds, or -1.
int reservoirOf(const RiverNetwork& network, Point dam);

/// Removes each reservoir whose dam is gone, has moved, or has lost its height.
void drainFreedReservoirs(RiverNetwork& network);

} // namespace thalweg
