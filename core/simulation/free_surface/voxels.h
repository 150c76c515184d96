#pragma once

#include "base/vector3.h"

#include <algorithm>
#include <array>

namespace thalweg {

using Voxel = std::array<int, 3>;

/// A box of cubes, numbered along x, then y, then z.
struct Lattice {
    Voxel counts{};

    int size() const { return counts[0] * counts[1] * counts[2]; }
    int strideOf(int axis) const { return axis == 0 ? 1 : counts[0] * (axis == 1 ? 1 : counts[1]); }
    int indexOf(Voxel voxel) const {
        return (voxel[2] * counts[1] + voxel[1]) * counts[0] + voxel[0];
    }
    Voxel voxelOf(int index) const {
        return {index % counts[0], index / counts[0] % counts[1], index / strideOf(2)};
    }

    /// Returns the voxel that holds a place, given in cubes from the corner, or else the nearest.
    Voxel holding(Vector3 place) const {
        const auto along = [&](int axis) {
            return std::clamp(static_cast<int>(place[axis]), 0, counts[axis] - 1);
        };
        return {along(0), along(1), along(2)};
    }

    int indexHolding(Vector3 place) const { return indexOf(holding(place)); }
    /// Returns the lattice of cubes of twice the size.
    Lattice halved() const {
        return {{(counts[0] + 1) / 2, (counts[1] + 1) / 2, (counts[2] + 1) / 2}};
    }

    /// Calls `visit(index, voxel)` for the lattice's voxels from `low` to `high`, both included.
    template <typename Visit>
    void forEachIn(Voxel low, Voxel high, Visit visit) const {
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = std::max(low[axis], 0);
            high[axis] = std::min(high[axis], counts[axis] - 1);
        }
        for (int z = low[2]; z <= high[2]; ++z) {
            for (int y = low[1]; y <= high[1]; ++y) {
                for (int x = low[0]; x <= high[0]; ++x) {
                    visit(indexOf({x, y, z}), Voxel{x, y, z});
                }
            }
        }
    }

    template <typename Visit>
    void forEach(Visit visit) const {
        forEachIn({}, counts, visit);
    }

    template <typename Visit>
    void forEachInLayer(std::size_t layer, Visit visit) const {
        const int z = static_cast<int>(layer);
        forEachIn({0, 0, z}, {counts[0], counts[1], z}, visit);
    }

    template <typename Visit>
    void forEachNear(Voxel middle, int reach, Visit visit) const {
        const auto [x, y, z] = middle;
        forEachIn({x - reach, y - reach, z - reach}, {x + reach, y + reach, z + reach}, visit);
    }

    /// Calls `visit(index, weight)` for the eight voxels whose centres are round a place.
    template <typename Visit>
    void forEachCorner(Vector3 place, Visit visit) const {
        std::array<std::array<float, 2>, 3> weights{};
        Voxel low{};
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = std::clamp(static_cast<int>(place[axis] - 0.5F), 0, counts[axis] - 2);
            const float fraction = std::clamp(place[axis] - 0.5F - low[axis], 0.0F, 1.0F);
            weights[axis] = {1 - fraction, fraction};
        }
        for (int corner = 0; corner < 8; ++corner) {
            const int x = corner & 1;
            const int y = corner >> 1 & 1;
            const int z = corner >> 2;
            visit(indexOf({low[0] + x, low[1] + y, low[2] + z}),
                  weights[0][x] * weights[1][y] * weights[2][z]);
        }
    }
};

/// Returns a voxel's centre, in cubes from the lattice's corner.
inline Vector3 centreOf(Voxel voxel) {
    return {voxel[0] + 0.5F, voxel[1] + 0.5F, voxel[2] + 0.5F};
}

} // namespace thalweg
