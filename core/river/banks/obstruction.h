#pragma once

// Assigns obstacles to cells, and keeps the sections between cells clear of them.

#include "banks/layout.h"

namespace thalweg {

/// Marks the stations whose sections come too near an obstacle for a cell to end there. In a long
/// field of rocks, it finds the sections that would do if they had more edges.
void markObstructed(Courses& courses, const ObstacleSet& obstacles);

/// Gives a cell the obstacles that may stand in its water.
void assignObstacles(const BankLayout& layout, Cell& cell);

/// Returns a problem for each obstacle that does not deflect the water.
Problems obstacleProblems(const BankLayout& layout);

} // namespace thalweg
