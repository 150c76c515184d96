#pragma once

// Standard problems for the two liquid solvers, shared by their tests and their benchmarks.

#include "free_surface/liquid_simulation.h"

namespace thalweg::test {

/// With still water up to a level, over the first `wetColumns` along x or else over all of them.
SimulationDomain poolOf(Voxel counts, float cellSize, float level,
                        std::optional<int> wetColumns = {});

struct DamBreak {
    /// At each of the published moments, the front's distance over the published one, less 1.
    std::vector<double> frontErrors;
    /// The greatest, as a share of the volume at the start.
    double volumeError = 0;
};

/// Against Martin and Moyce (1952), whose column is twice as high as it is wide.
DamBreak damBreakOf(LiquidSolver solver, int cellsAcrossColumn);

/// A pool, and a cross whose foot is half a metre over it.
LiquidSetup crossOverPool(LiquidSolver solver, bool keepsDetail);

/// Means over the last second of a run.
struct RaisedTargetShape {
    double filled = 0;      ///< The share of the figure that is water.
    double outside = 0;     ///< The share of the water over the pool that is not in it.
    double smallEnergy = 0; ///< In J/kg, of the motion in it that is not shared by its neighbours.
};

RaisedTargetShape raiseTargetShape(LiquidSetup setup, double seconds);

} // namespace thalweg::test
