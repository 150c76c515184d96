#pragma once

// Longitudes repeat every 360°, so a region across 180° is a box whose east edge is past 180.

#include "base/box.h"

#include <cmath>
#include <optional>

namespace thalweg {

/// Whether the numbers could be longitudes, counted either way from 0°, and latitudes.
inline bool fitsLonLat(const Box& box) {
    const Box globe{{-180.001, -90}, {360, 90}};
    return globe.contains(box.low) && globe.contains(box.high);
}

/// The same place, with its longitude within 180° of this one.
inline Point nearLongitude(Point lonLat, double longitude) {
    return {lonLat.x + 360 * std::round((longitude - lonLat.x) / 360), lonLat.y};
}

/// The narrower of the boxes round the points that do not cross 180°, and that do not cross 0°.
inline Box lonLatBoundsOf(std::span<const Point> points) {
    Box aboutGreenwich;
    Box aboutAntimeridian;
    for (const Point point : points) {
        aboutGreenwich.add(nearLongitude(point, 0));
        aboutAntimeridian.add(nearLongitude(point, 180));
    }
    constexpr double roundingDegrees = 1e-6;
    return aboutAntimeridian.size().x + roundingDegrees < aboutGreenwich.size().x
               ? aboutAntimeridian
               : aboutGreenwich;
}

/// The region between two corners as users give them, with the west edge east of the east one if
/// it crosses 180°. Nothing, if they make no region.
inline std::optional<Box> regionBetween(Point southWest, Point northEast) {
    const Box region{southWest,
                     southWest.x - northEast.x > 180 ? northEast + Point{360, 0} : northEast};
    const bool isOnGlobe = std::abs(southWest.x) <= 180 && std::abs(northEast.x) <= 180 &&
                           southWest.y >= -90 && northEast.y <= 90;
    return isOnGlobe && region.size().x > 0 && region.size().y > 0 ? std::optional(region)
                                                                   : std::nullopt;
}

} // namespace thalweg
