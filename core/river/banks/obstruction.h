#pragma once

// Assigns obstacles to cells, and keeps the sections between cells clear of them.

#include "banks/layout.h"

namespace thalweg {

/// At most this many obstacles are solved together, where no clear section separates them.
inline constexpr std::size_t mostObstaclesTogether = 1000;

/// Marks the stations whose sections come too near an obstacle for a cell to end there.
void markObstructed(Courses& courses, const ObstacleSet& obstacles);

/// Gives a cell the obstacles that may stand in its water.
void assignObstacles(const BankLayout& layout, Cell& cell);

/// Returns a problem for each obstacle that does not deflect the water.
Problems obstacleProblems(const BankLayout& layout);

} // namespace thalweg
