#pragma once

#include "geometry/polygon.h"
#include "meander/migration.h"

namespace thalweg {

/// Outlines what is left of a line's cut-off loops, once their ends have silted up. No lake comes
/// near the river, or near a later lake.
std::vector<Polygon> oxbowsOf(const MigratedLine& line, double width);

} // namespace thalweg
