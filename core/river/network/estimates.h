#pragma once

#include "base/problem.h"
#include "network/balance.h"

namespace thalweg {

/// Each reach's supply from its attributes: its discharge as a target where it has one, and
/// otherwise a guess from its width, drainage area, stream order, class or length, in that order.
/// Adds one problem for each kind of guess that was needed.
std::vector<Supply> suppliesFromAttributes(const RiverNetwork& network, const ReachGraph& graph,
                                           const std::vector<int>& order, Problems& problems);

} // namespace thalweg
