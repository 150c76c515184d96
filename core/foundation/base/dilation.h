#pragma once

#include "base/raster.h"

namespace thalweg {

/// Gives each missing pixel beside known ones their mean, `passes` times over. The rasters must
/// lack the same pixels.
void dilate(const std::vector<Raster*>& rasters, int passes);

} // namespace thalweg
