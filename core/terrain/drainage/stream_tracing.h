#pragma once

#include "drainage/drainage.h"
#include "network/river_network.h"

namespace thalweg {

/// Traces smooth centre lines, drawn downstream, wherever at least `leastCells` drain. They meet
/// exactly at confluences, and each has its drainage area.
std::vector<Reach> traceStreams(const Drainage& drainage, const Window& window, double leastCells);

} // namespace thalweg
