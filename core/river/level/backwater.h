#pragma once

#include "level/level_fitting.h"

namespace thalweg {

/// Turns the levels that were fitted to the ground into steady profiles over a bed, from the
/// outlets upstream, and gives them their `flows`. `sculptedLevels` says how far the Terrain brush
/// has moved the fitted level at each station, and may be empty.
void solveBackwater(const Hydraulics& hydraulics, const Courses& courses, const Ground& ground,
                    const ProfileSettings& settings, const std::vector<PlacedLevel>& pins,
                    const CourseLevels& sculptedLevels, FittedLevels& fitted,
                    const std::stop_token& stop);

} // namespace thalweg
