#pragma once

#include "base/problem.h"
#include "network/river_network.h"

namespace thalweg {

/// A line that stays this near to a reach is a copy of it.
double copyRangeOf(const Reach& reach);

/// Where the end of a line runs along a longer one, as happens where map tiles overlap, this cuts
/// it back and ends it on the other. A line that does so all its length is dropped.
void trimOverlaps(std::vector<Reach>& reaches, Problems& problems);

} // namespace thalweg
