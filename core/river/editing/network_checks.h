#pragma once

#include "network/river_network.h"

namespace thalweg {

/// Throws if water would flow round in a circle.
void requireFlowsAway(const RiverNetwork& network);

/// Throws if centre lines cross more often than they did. Culverts may pass under anything.
void requireNoNewCrossing(const RiverNetwork& before, const RiverNetwork& after);

/// Throws if a part that is locked has been changed. Another river may still join a locked one.
void requireLocksKept(const RiverNetwork& before, const RiverNetwork& after);

} // namespace thalweg
