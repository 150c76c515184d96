#pragma once

#include "network/river_network.h"

#include <optional>

namespace thalweg {

/// Where a point that marks a place on a river belongs after an edit. It goes along with a line
/// that has moved, stays if a river still runs there, and has no place if its reach is deleted.
std::optional<Point> carried(Point position, const RiverNetwork& before, const RiverNetwork& after);

} // namespace thalweg
