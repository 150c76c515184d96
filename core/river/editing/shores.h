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

} // namespace thalweg
