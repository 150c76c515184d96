#pragma once

#include "banks/course.h"
#include "banks/islands.h"
#include "obstacles/obstacle.h"

namespace thalweg {

/// Returns the obstacles to leave out so that water can pass down every course: the largest of each
/// group that, with drawn islands, spans the channel or leaves too little of a section open.
Obstacles findDams(const ObstacleSet& obstacles, const Courses& courses, const Islands& islands);

} // namespace thalweg
