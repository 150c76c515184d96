#pragma once

#include "base/problem.h"
#include "network/river_network.h"

namespace thalweg {

/// Returns the distance within which another line counts as a copy of a reach.
double copyRangeOf(const Reach& reach);

/// Where the end of a line runs along a longer one, as happens where map tiles overlap, this cuts
/// it back and ends it on the other. A line that does so all its length is dropped.
void trimOverlaps(std::vector<Reach>& reaches, Problems& problems);

} // namespace thalweg
