#pragma once

#include "foam/foam.h"
#include "values/water_source.h"

namespace thalweg {

/// The foam in a window, from 0 to 1 and on land too: the most that any foam node gives. Cells that
/// are narrower than `leastWidth` give none.
Raster foamIn(const WaterSource& source, const Window& window, double leastWidth = 0);

/// Covers all that those pixels depend on but the window, and is 0 if there can be no foam.
Key foamKeyIn(const WaterSource& source, const Window& window, double leastWidth = 0);

} // namespace thalweg
