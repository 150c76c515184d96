#pragma once

#include <algorithm>

namespace thalweg {

/// Rises from 0 at t = 0 to 1 at t = 1, with no slope or curvature at either end.
inline double smootherStep(double t) {
    t = std::clamp(t, 0.0, 1.0);
    return t * t * t * (10 + t * (6 * t - 15));
}

} // namespace thalweg
