#pragma once

#include <functional>

namespace thalweg {

/// Exact steady flow in a wide channel, in SI units. x runs downstream from 0 to `length`.
struct ExactChannel {
    double length = 0;
    double flux = 0;      ///< The discharge for each metre of width, in m²/s.
    double roughness = 0; ///< Manning's n, with the depth as the hydraulic radius.
    std::function<double(double)> bed;
    std::function<double(double)> depth;
};

double exactCriticalDepth(double flux);
double exactNormalDepth(double flux, double roughness, double slope);

/// The frictionless flow over a bump, with a jump, of Delestre and others, "SWASHES" (2013).
ExactChannel exactBumpWithJump();
/// Where the momentum on both sides of that jump is the same, in metres.
double exactBumpJumpPosition();

/// MacDonald's method: integrates the bed that gives a chosen smooth depth. It ends at height 0.
ExactChannel exactMacDonaldChannel(double length, double flux, double roughness,
                                   const std::function<double(double)>& depth);

/// Subcritical flow on an even slope, integrated upstream from the outlet, whose bed is at 0.
ExactChannel exactBackwater(double length, double flux, double roughness, double slope,
                            double outletDepth);

} // namespace thalweg
