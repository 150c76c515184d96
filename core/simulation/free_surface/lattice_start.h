#pragma once

#include "free_surface/lattice_back_end.h"

namespace thalweg {

/// Returns a domain's initial water, at hydrostatic pressure. `speedUnit` is one cell per step.
LatticeArrays latticeArraysOf(const SimulationDomain& domain, float speedUnit);

/// Converts a cell of the domain to the same cell in the arrays.
inline Voxel withRim(Voxel voxel) {
    return {voxel[0] + LatticeArrays::rim, voxel[1] + LatticeArrays::rim,
            voxel[2] + LatticeArrays::rim};
}

} // namespace thalweg
