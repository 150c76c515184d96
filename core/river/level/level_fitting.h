#pragma once

#include "level/water_level.h"

namespace thalweg {

/// The ground under the stations of one course.
struct CourseGround {
    std::vector<int> lakes;      ///< The pool that each station is on, or -1.
    std::vector<double> heights; ///< Not-a-number where unknown.
    int firstOffTerrain = -1;    ///< The first station with no height, if any.
};

/// Levels, and the ground that they were fitted to.
struct FittedLevels {
    WaterLevels levels;
    std::vector<CourseGround> grounds; ///< One for each course.
};

/// Fits the level of each pool and course to its own ground, or else to the nearest ground.
/// `ground` must have a sampler.
FittedLevels fitLevels(const Hydraulics& hydraulics, const Courses& courses, const Ground& ground,
                       const LevelSettings& settings, const std::stop_token& stop);

} // namespace thalweg
