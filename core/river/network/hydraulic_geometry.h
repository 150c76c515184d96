#pragma once

// Typical sizes of a natural channel, after Moody and Troutman (2002). Real widths scatter from
// 35% under these to 81% over. Discharge is in m³/s and sizes are in metres.

#include "base/gravity.h"

#include <cmath>

namespace thalweg {

inline double widthForDischarge(double discharge) {
    return 7.2 * std::sqrt(discharge);
}
inline double dischargeForWidth(double width) {
    return std::pow(width / 7.2, 2);
}
inline double depthForDischarge(double discharge) {
    return 0.27 * std::pow(discharge, 0.39);
}

/// The area is in km², and is taken to be temperate land with about 320 mm of runoff a year.
inline double dischargeForDrainageArea(double area) {
    return 0.01 * area;
}

/// Depth grows with this power of width, by the two laws above.
inline constexpr double depthPowerOfWidth = 0.78;

/// By Manning's formula, discharge per metre of width grows with this power of depth.
inline constexpr double manningPower = 5.0 / 3.0;

/// No channel is shaped for shallower water than this, which would hardly show.
inline constexpr double leastDepthMetres = 0.05;

/// The depth at which a discharge per metre of width has a Froude number of 1.
inline double criticalDepth(double unitDischarge) {
    return std::cbrt(unitDischarge * unitDischarge / standardGravity);
}

} // namespace thalweg
