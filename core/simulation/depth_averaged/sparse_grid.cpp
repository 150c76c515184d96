#include "depth_averaged/sparse_grid.h"

#include "base/memory.h"

namespace thalweg {

SparseGrid::SparseGrid(std::vector<GridIndex> places) {
    for (GridIndex& place : places) {
        place.column /= chunkSize;
        chunksAcross_ = std::max<std::size_t>(chunksAcross_, place.column + 1);
        rows_ = std::max<std::size_t>(rows_, place.row + 1);
    }
    starts_.assign(chunksAcross_ * rows_, missing);
    for (const GridIndex place : places) {
        starts_[place.row * chunksAcross_ + place.column] = firstIndex;
    }
    for (std::size_t entry = 0; entry < starts_.size(); ++entry) {
        if (starts_[entry] != missing) {
            starts_[entry] = firstIndex + static_cast<int>(chunks_.size()) * chunkSize;
            chunks_.push_back({.at = starts_[entry],
                               .column = static_cast<int>(entry % chunksAcross_) * chunkSize,
                               .row = static_cast<int>(entry / chunksAcross_)});
        }
    }
    for (Chunk& chunk : chunks_) {
        chunk.north = indexOf(chunk.column, chunk.row - 1);
        chunk.south = indexOf(chunk.column, chunk.row + 1);
    }
}

std::size_t SparseGrid::bytes() const {
    return bytesOf(chunks_, starts_);
}

float SparseGrid::interpolate(const Field& values, Point point) const {
    const int column = static_cast<int>(point.x + 1) - 1;
    const int row = static_cast<int>(point.y + 1) - 1;
    const auto along = [&](int at) {
        return mix(values[indexOf(column, at)], values[indexOf(column + 1, at)], point.x - column);
    };
    return static_cast<float>(mix(along(row), along(row + 1), point.y - row));
}

SparseGrid SparseGrid::coarsened(int factor) const {
    std::vector<GridIndex> places;
    for (const Chunk& chunk : chunks_) {
        for (const int column : {chunk.column, chunk.column + chunkSize - 1}) {
            places.push_back({.row = chunk.row / factor, .column = column / factor});
        }
    }
    return SparseGrid(std::move(places));
}

} // namespace thalweg
