#pragma once

#include "depth_averaged/shallow_flow.h"
#include "values/values.h"

namespace thalweg {

/// Reads the level and the roughness of some water at the middles of the cells between some nodes.
/// Where no profile was solved, the roughness is `manningN`. The water must outlive the result.
std::function<CellBed(Point)> simulatedBedOf(const Water& water, const Window& nodes,
                                             double manningN, Caches& caches,
                                             const std::stop_token& stop);

} // namespace thalweg
