#pragma once

#include "base/problem.h"
#include "network/river_network.h"

namespace thalweg {

/// Cuts a directed network down to a region. Each reach is given the discharge that it has in the
/// whole network, so the water that enters the region is kept. Problems outside it are dropped.
void clipNetwork(std::vector<Reach>& reaches, std::vector<WaterArea>& areas, const Ring& region,
                 Problems& problems);

} // namespace thalweg
