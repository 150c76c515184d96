#pragma once

#include "base/angles.h"
#include "network/river_network.h"

namespace thalweg {

/// A turn about a pivot, and then a shift.
struct RigidMove {
    Point pivot;
    Point shift;
    double turn = 0; ///< Degrees clockwise.

    Point turned(Point vector) const {
        return turnedTo(directionAt(-turn * radiansPerDegree), vector);
    }
    Point operator()(Point point) const {
        return turn == 0 ? point + shift : pivot + turned(point - pivot) + shift;
    }
};

Reach movedBy(const RigidMove& move, Reach reach);

/// An area whose shore was traced on the ground keeps that shore, but not its level.
WaterArea movedBy(const RigidMove& move, WaterArea area);

} // namespace thalweg
