#pragma once

#include "base/point.h"

namespace thalweg {

/// A curve that simulated water is to follow, from its first point to its last.
struct Guide {
    Polyline points;
    double radius = 1;
    double speed = 0; ///< At 0, the guide takes the speed of the given flow under it.
};

} // namespace thalweg
