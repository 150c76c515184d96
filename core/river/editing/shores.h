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

} // namespace thalweg
