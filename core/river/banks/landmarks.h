#pragma once

#include "base/hash.h"
#include "base/point.h"

namespace thalweg {

/// Whether item `index` along a line outranks all others within `range` metres, by a hash of its
/// position. Such landmarks are spaced out along the line, and an edit moves only those near it;
/// counting from the line's start would move every one downstream.
template <typename PositionOf, typename DistanceOf>
bool isLandmark(int index, int count, double range, PositionOf positionOf, DistanceOf distanceOf) {
    const Key rank = hashOf(positionOf(index));
    for (const int step : {-1, 1}) {
        for (int other = index + step; other >= 0 && other < count; other += step) {
            if (std::abs(distanceOf(other) - distanceOf(index)) > range) {
                break;
            }
            if (hashOf(positionOf(other)) > rank) {
                return false;
            }
        }
    }
    return true;
}

} // namespace thalweg
