#pragma once

// Advection schemes. Each takes `moves`: how many cells the water moves east and south in the step,
// at the field's own sample points.

#include "depth_averaged/mac_grid.h"

namespace thalweg {

/// Fills in the moves at the faces of one axis: their velocity times `cellsPerSpeed`, or nothing
/// where the water is not free.
void measureMoves(const MacGrid& macGrid, const Faces& velocity, int axis, float cellsPerSpeed,
                  Faces& moves);

/// Advects by first-order upwinding, in as many substeps as keep it stable.
void carryUpwind(const SparseGrid& grid, const Faces& moves, Field& field, Field& spare);

/// Advects by the semi-Lagrangian method with MacCormack's correction, after Selle and others
/// (2008). The paths are of second order too, and no new extremes arise.
void carrySemiLagrangian(const SparseGrid& grid, const Faces& moves, Field& field,
                         std::array<Field, 3>& spare);

} // namespace thalweg
