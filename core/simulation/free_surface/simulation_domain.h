#pragma once

#include "base/gravity.h"
#include "base/hash.h"
#include "free_surface/voxels.h"

#include <vector>

namespace thalweg {

inline constexpr float earthGravity = standardGravity;

/// A box that liquid moves in, with walls all round. Metres count from its corner, and z is up.
/// With a discharge, water comes in through the end at x = 0 and leaves through the other.
/// Tributaries and forks pass through the sides at y = 0 and at the greatest y.
struct SimulationDomain {
    /// In this many cells at each end, the water's velocity is prescribed.
    static constexpr int leadCells = 2;

    /// The water over one square of the floor at the start.
    struct Column {
        float level = 0;
        Vector3 current;
    };

    /// Makes a domain that is dry and has no solids.
    SimulationDomain(Voxel counts, float size);

    Vector3 size() const;
    bool isSolid(int cell) const { return clearances[cell] < 0; }
    const Column& columnOf(Voxel voxel) const {
        return columns[voxel[1] * cells.counts[0] + voxel[0]];
    }
    /// Whether a cell's centre is under water at the start.
    bool startsWet(Voxel voxel) const;
    /// Returns the cells of one cross-section that start wet.
    std::vector<Voxel> wetCellsAt(int x) const;
    /// Returns the speed, in m/s, that carries the discharge through the wet cells of the end at
    /// `x`.
    float speedThrough(int x) const;
    /// Returns the cells of the right (0) or the left (1) side through which water passes.
    std::vector<Voxel> openingOf(int side) const;
    /// Returns the speed, in m/s, at which water comes in there. It is negative where water leaves.
    float speedThroughSide(int side) const;
    float totalDischarge() const { return discharge + sideDischarges[0] + sideDischarges[1]; }
    /// Beside an open side the ground and the water are those of this row, which makes a straight
    /// channel.
    int ledRowOf(int y) const {
        return std::clamp(y, sideDischarges[0] != 0 ? leadCells : 0,
                          cells.counts[1] - 1 - (sideDischarges[1] != 0 ? leadCells : 0));
    }
    /// Returns the speed of water that has fallen from the highest level to the lowest ground.
    float fallingSpeed() const;
    Key key() const;

    Lattice cells;
    float cellSize;
    /// Metres from each cell's centre to the nearest solid, and negative within one. The values
    /// need be exact only within two cells of a solid.
    std::vector<float> clearances;
    std::vector<Column> columns;
    float discharge = 0;
    std::array<float, 2>
        sideDischarges{}; ///< The m³/s that come in through the right and the left side.
};

} // namespace thalweg
