#pragma once

#include "base/point.h"

#include <numbers>

namespace thalweg {

inline constexpr double fullTurn = 2 * std::numbers::pi;
inline constexpr double radiansPerDegree = std::numbers::pi / 180;

/// The unit vector at some radians anticlockwise from east.
inline Point directionAt(double radians) {
    return {std::cos(radians), std::sin(radians)};
}

/// Returns a vector on the map, given its parts along and to the left of a unit `axis`.
inline Point turnedTo(Point axis, Point vector) {
    return axis * vector.x + leftOf(axis) * vector.y;
}

/// The unit vector of a heading, which is in degrees clockwise from north.
inline Point directionOfHeading(double degrees) {
    return directionAt((90 - degrees) * radiansPerDegree);
}

inline double headingOf(Point direction) {
    return std::atan2(direction.x, direction.y) / radiansPerDegree;
}

} // namespace thalweg
