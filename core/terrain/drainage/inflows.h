#pragma once

#include "drainage/drainage.h"

namespace thalweg {

/// The cells at which a valley comes in from beyond the edge of the ground, the deepest first.
/// Its river drains land that the heights do not show.
std::vector<int> inflowCellsOf(const Raster& heights, const Drainage& drainage, double pixelSize);

/// Counts this many more cells as draining through a cell, and so through all below it.
void addInflow(Drainage& drainage, int cell, int cells);

} // namespace thalweg
