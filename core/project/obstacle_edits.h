#pragma once

#include "node_data/obstacle_data.h"

#include <functional>

namespace thalweg {

/// Those of the active obstacles node.
const Obstacles& obstaclesOf(const Document& document);
/// Null if there is none.
const PlacedObstacle* obstacleWithId(const Document& document, int id);
int unusedObstacleId(const Document& document);

// Edits. Each adds an obstacles node if there is none.

/// Gives each an id.
Document addObstacles(Document document, std::vector<Obstacle> added);
/// Each replaces the one with its id.
Document replaceObstacles(Document document, const std::vector<Obstacle>& changed);
/// Those that are locked stay.
Document removeObstacles(Document document, const std::function<bool(const Obstacle&)>& isRemoved);

} // namespace thalweg
