#pragma once

#include "base/gravity.h"

#include <cmath>

namespace thalweg {

/// Manning's n for a clean, winding river.
inline constexpr double usualManningN = 0.035;

/// What holds the water back. Deep water obeys Manning's formula, and water that is about as deep
/// as its stones are large is slowed far more. The sum of the two is Ferguson's variable-power law.
struct Resistance {
    double manningN = 0;
    double stoneSize = 0; ///< The diameter in metres that 84% of the bed's stones are under.

    double frictionSlope(double speed, double depth) const {
        constexpr double shallowConstant = 2.5;
        const double stones = stoneSize / (shallowConstant * depth);
        return speed * speed / depth *
               (manningN * manningN / std::cbrt(depth) + stones * stones / standardGravity);
    }

    /// The n with which Manning's formula alone gives the same friction at one depth.
    double equivalentManningN(double depth) const {
        return std::sqrt(frictionSlope(1, depth) * depth * std::cbrt(depth));
    }
};

/// The depth of uniform flow in a wide channel, for a discharge per metre of its width.
double normalDepth(const Resistance& resistance, double unitDischarge, double slope);

/// The size of the stones that a stream leaves on its bed. They keep uniform flow just under a
/// Froude number of 0.9 however steep it is, as in real mountain streams.
double naturalStoneSize(double unitDischarge, double slope);

} // namespace thalweg
