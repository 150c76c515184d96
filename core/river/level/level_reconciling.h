#pragma once

#include "level/level_fitting.h"

namespace thalweg {

/// Lowers the water wherever it stands over `fill` above the ground, and all water downstream.
void cutToGround(const Hydraulics& hydraulics, const Courses& courses, double fill,
                 FittedLevels& fitted);

/// Makes the levels agree wherever water meets, so that it never rises downstream. It passes
/// through the pins as far as that allows.
void reconcileLevels(const Hydraulics& hydraulics, const Courses& courses,
                     const std::vector<PlacedLevel>& pins, FittedLevels& fitted);

/// The courses' numbers, each after the one that it joins.
std::vector<int> coursesFromTheSea(const ReachGraph& graph, const Courses& courses);

} // namespace thalweg
