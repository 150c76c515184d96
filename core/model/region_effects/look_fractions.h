#pragma once

#include "values/water_source.h"

namespace thalweg {

/// For each of the water's looks but the first, the fraction of each pixel's water that has it.
/// They go on for a pixel or two over the land.
std::array<Raster, 3> lookFractionsIn(const WaterSource& source, const Window& window);
/// It covers all that those depend on but the window, and is 0 if they are all 0.
Key lookFractionsKeyOver(const WaterSource& source, const Box& box);

} // namespace thalweg
