#pragma once

#include "base/problem.h"
#include "network/reach_graph.h"

namespace thalweg {

/// Finds the reaches whose given discharge cannot be the river's. Publishers sometimes route a
/// river down a channel that has only a side stream's values, so that its water seems to vanish and
/// to come back further down. Each such stretch is added to `problems`.
std::vector<bool> findFalseDips(const RiverNetwork& network, const ReachGraph& graph,
                                const std::vector<int>& order, Problems& problems);

} // namespace thalweg
