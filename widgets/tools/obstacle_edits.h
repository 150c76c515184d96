#pragma once

#include "project/obstacle_edits.h"
#include "tools/tool.h"

namespace thalweg {

/// The one under the pointer, or else the nearest within range. Null if there is none.
const PlacedObstacle* obstacleUnder(const Session& session, const Pointer& pointer);

std::vector<Obstacle> selectedObstacles(const Session& session);

/// With Shift, it joins or leaves the selection.
void selectObstacle(Session& session, int id, const Pointer& pointer);

/// Moves it, with the other selected ones if it is among them.
Gesture dragObstacles(Session& session, int id, const Pointer& start);

/// A typical one, turned as its kind would lie in the current there.
Obstacle obstacleFor(const Frame& frame, SolidKind kind, Point place, double radius, int seed);

/// Makes an obstacle one of some assets, which its seed picks. Without a radius it has that asset's
/// own size. With no assets it stays as it is.
Obstacle asOneOf(const std::vector<PlacedMesh>& assets, Obstacle obstacle,
                 std::optional<double> radius);

} // namespace thalweg
