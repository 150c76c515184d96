#pragma once

#include "base/point.h"

#include <functional>

namespace thalweg {

/// The river at one point of the map.
struct RiverSpot {
    double offshore = -1e3; ///< Metres from the nearest bank, and negative on land.
    Point velocity;         ///< On land, this is the velocity of the water nearby.
    double level = 0;       ///< On land, this is the level of the water nearby.
    double ground = 0;
};

using SpotAt = std::function<RiverSpot(Point)>;

} // namespace thalweg
