#pragma once

#include "terrain/water_level.h"

namespace thalweg {

/// What lies under the stations of one course.
struct CourseGround {
    std::vector<int> lakes;      ///< The pool that each is on, or -1.
    std::vector<double> heights; ///< Not-a-number where unknown.
    int firstOffTerrain = -1;    ///< The first station with no height, if any.
};

/// Levels, and the ground that they were fitted to.
struct FittedLevels {
    WaterLevels levels;
    std::vector<CourseGround> grounds; ///< By course.
};

/// The level of each pool and each course from its own ground, or else from the nearest. The
/// ground must have a sampler.
FittedLevels fitLevels(const Hydraulics& hydraulics, const Courses& courses, const Ground& ground,
                       double smoothing, const std::stop_token& stop);

void reportOffTerrain(const RiverNetwork& network, const Courses& courses, FittedLevels& fitted);

void reportFarFromGround(const RiverNetwork& network, const Courses& courses, double pixelSize,
                         FittedLevels& fitted);

} // namespace thalweg
