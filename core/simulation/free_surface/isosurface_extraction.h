#pragma once

#include "free_surface/isosurface.h"
#include "free_surface/liquid.h"

namespace thalweg {

/// Extracts an isosurface by Gibson's surface nets (1998). It is left open where it enters a solid
/// or a wall. It stops short of each end of a domain with a discharge.
Isosurface isosurfaceOf(VolumeFractions cells, const std::vector<float>& froth,
                        const SimulationDomain& domain);

/// The isosurface stops this many cells short of each end.
inline constexpr int unmeshedCells = SimulationDomain::leadCells + 1;

} // namespace thalweg
