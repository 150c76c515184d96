#pragma once

#include "base/pixel_grid.h"
#include "base/raster.h"
#include "values/values.h"

namespace thalweg {

/// The most that erosion may lay down in each cell, in metres. It is 0 on the ground from which
/// rivers and lakes take their level, and rises from there as gently as a flood plain. It is
/// empty where there is no water.
Raster depositCeilingOf(const Rivers& rivers, const Window& window);

} // namespace thalweg
