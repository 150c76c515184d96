#pragma once

#include "base/raster.h"
#include "scatter/props.h"

#include <span>

namespace thalweg {

/// Renders props from above. The bands are linear red, green and blue, coverage, a normal's east
/// and north, and metres over the ground. Uncovered pixels have the colour of silt.
std::vector<Raster> pictureOf(std::span<const Prop> props, const Window& window);

} // namespace thalweg
