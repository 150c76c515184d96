#pragma once

#include "document/document.h"
#include "network/river_network.h"
#include "obstacles/obstacle.h"

namespace thalweg {

/// Smooth and round.
Obstacle cylinderAt(Point position, double radius);

/// A straight channel 1 m deep that runs east along y = 0, from x = −length/2.
Reach channelOf(double length, double width, double speed);

/// With `settings` as `--set` takes them.
Document documentWith(std::vector<Reach> reaches, std::vector<Obstacle> obstacles,
                      const std::vector<std::string>& settings = {});

/// Streams 200 m apart over a square of some side, with three rocks in each.
Document rockyLandscape(double metres);

/// A natural river 30 m wide, which carries 54 m³/s. Its rocks lie 5 m apart along it.
Document rapidsWith(int rockCount);

} // namespace thalweg
