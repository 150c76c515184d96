#pragma once

#include "network/river_network.h"

namespace thalweg {

/// A point on a ring of a water area or an island.
struct ShorePlace {
    int area = 0;
    int ring = 0;
    Point position;
};

std::optional<ShorePlace> nearestShore(const RiverNetwork& network, Point point, double range);

/// The index of the lake or the sea that holds a point or, failing that, has its shore within
/// `range` metres. It is -1 if there is none.
int lakeNear(const RiverNetwork& network, Point point, double range);

/// The index of the area of any kind whose shore passes through a point, or else that holds it, or
/// else whose shore is near. Throws if there is none.
int areaAt(const RiverNetwork& network, Point point);

/// Returns a point by which `areaAt` finds an area, even if it shares some of its shore.
Point shorePointOf(const RiverNetwork& network, const WaterArea& area);

} // namespace thalweg
