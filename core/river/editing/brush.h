#pragma once

#include "base/point.h"

namespace thalweg {

/// Returns a bank's points after a stroke, near which they should be about `brushSpacing` apart.
/// Pushing drags them along with the brush, and smoothing draws each towards its neighbours.
Polyline brushed(Polyline bank, bool isClosed, const Polyline& path, double radius, bool smooths);

inline double brushSpacing(double radius) {
    return radius / 5;
}

} // namespace thalweg
