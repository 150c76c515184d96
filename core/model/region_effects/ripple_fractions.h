#pragma once

#include "values/water_source.h"

namespace thalweg {

/// For each of the water's ripples but the first, the share of each pixel that has it. The first
/// has what is left. Where two apply, the later node's wins.
std::vector<Raster> rippleFractionsIn(const WaterSource& source, const Window& window);
/// Covers all that those depend on but the window, and is 0 if there are none.
Key rippleFractionsKeyOver(const WaterSource& source, const Box& box);

} // namespace thalweg
