#pragma once

// Arithmetic on all the values of a chunk at once.

#include "depth_averaged/sparse_grid.h"

#include <Eigen/Core>

namespace thalweg {

using Chunk = SparseGrid::Chunk;
using ChunkValues = Eigen::Array<float, SparseGrid::chunkSize, 1>;

EIGEN_ALWAYS_INLINE Eigen::Map<const ChunkValues> read(const Field& field, int first) {
    return Eigen::Map<const ChunkValues>(field.data() + first);
}

EIGEN_ALWAYS_INLINE Eigen::Map<ChunkValues> write(Field& field, int first) {
    return Eigen::Map<ChunkValues>(field.data() + first);
}

/// Returns each cell's value less that of its neighbour: to the west for axis 0, the north for 1.
EIGEN_ALWAYS_INLINE auto stepOnto(const Field& cells, const Chunk& chunk, int axis) {
    return read(cells, chunk.at) - read(cells, axis == 0 ? chunk.at - 1 : chunk.north);
}

} // namespace thalweg
