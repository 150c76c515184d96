#pragma once

#include "bed/bed.h"

#include <functional>

namespace thalweg {

/// One node of a bed's mesh.
struct BedNode {
    Point position;
    std::array<int, 2> vertices{}; ///< The ends of its edge, or its own vertex twice.
    double depth = 0;
    double relativeDepth = 0; ///< The depth as a multiple of the section's mean.
    /// How far the depth has come loose from the cross-section's shape, from 0 to 1.
    double freedom = 0;
    bool isGround = false;
};

/// Gives a bed the depths that `reshape` leaves in each of its nodes.
void reshapeBed(Bed& bed, const Outline& outline, const std::function<void(BedNode&)>& reshape);

} // namespace thalweg
