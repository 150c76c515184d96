#pragma once

#include "depth_averaged/shallow_flow.h"

namespace thalweg {

/// A MAC grid's water as the shallow-water solver takes it. Both have the same cells.
struct ShallowSetup {
    ShallowWaterSetup water;
    std::array<Raster, 2> drive; ///< The acceleration that makes up for spared friction.
    Raster freedom;              ///< It is 0 in each cell that is a wall to the solver.
};

ShallowSetup shallowSetupOf(const MacGrid& macGrid, const std::function<CellBed(Point)>& bedAt);

} // namespace thalweg
