#pragma once

#include "base/problem.h"
#include "network/reach_graph.h"
#include "repair/sheet.h"

namespace thalweg {

/// Reroutes the stretches of a sheet's own centre lines that cut across its banks or islands.
/// Junctions keep the graph's connections, though they may move.
void bringStraysIn(std::vector<Reach>& reaches, const ReachGraph& graph, const Sheet& sheet,
                   Problems& problems);

/// Gives a river's centre lines its mapped width, where they have none.
void measureWidths(std::vector<Reach>& reaches, const Sheet& sheet);

} // namespace thalweg
