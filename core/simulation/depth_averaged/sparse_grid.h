#pragma once

#include "base/parallel.h"
#include "base/pixel_grid.h"

#include <numeric>

namespace thalweg {

/// One value for each place of a `SparseGrid`.
using Field = std::vector<float>;

/// The part of a grid that is near water, in chunks of a few columns. Chunks are stored row by row,
/// so a place's neighbours to the west and east are beside it in a field. All that is missing
/// shares one chunk, which stays zero.
class SparseGrid {
public:
    static constexpr int chunkSize = 8;
    static constexpr int missing = chunkSize;

    /// Where a chunk and those above and below it begin in a field.
    struct Chunk {
        int at = 0;
        int north = 0;
        int south = 0;
        int column = 0;
        int row = 0;
    };

    /// Makes a grid of the chunks that hold these places, none of which may be negative.
    explicit SparseGrid(std::vector<GridIndex> places);

    const std::vector<Chunk>& chunks() const { return chunks_; }
    std::size_t size() const { return firstIndex + (chunks_.size() + 1) * chunkSize; }
    Field field() const { return Field(size()); }
    std::size_t bytes() const;

    int indexOf(int column, int row) const {
        const unsigned across = static_cast<unsigned>(column) / chunkSize;
        const int within = static_cast<int>(static_cast<unsigned>(column) % chunkSize);
        const bool isInside = across < chunksAcross_ && static_cast<unsigned>(row) < rows_;
        return (isInside ? starts_[row * chunksAcross_ + across] : missing) + within;
    }
    static bool isStored(int index) { return index >= firstIndex; }

    /// Interpolates bilinearly at a point whose x is a column and whose y is a row.
    float interpolate(const Field& values, Point point) const;

    /// Returns a grid with a place for each square of `factor` by `factor` that holds any of ours.
    SparseGrid coarsened(int factor) const;

    /// Calls `visit(index, column, row)` for each place in turn.
    template <typename Visit>
    void forEachPlace(Visit visit) const {
        for (const Chunk& chunk : chunks_) {
            for (int lane = 0; lane < chunkSize; ++lane) {
                visit(chunk.at + lane, chunk.column + lane, chunk.row);
            }
        }
    }

    /// Visits the chunks in parallel.
    template <typename Visit>
    void forEachChunk(Visit visit) const {
        sumOverChunks([&](const Chunk& chunk) {
            visit(chunk);
            return 0.0F;
        });
    }

    /// Sums over the chunks in parallel. The result does not depend on the number of threads.
    template <typename Visit>
    double sumOverChunks(Visit visit) const {
        std::vector<double> sums((chunks_.size() + chunksPerTask - 1) / chunksPerTask);
        const auto work = [&](std::size_t task) {
            const std::size_t end = std::min(chunks_.size(), (task + 1) * chunksPerTask);
            float sum = 0;
            for (std::size_t index = task * chunksPerTask; index < end; ++index) {
                sum += visit(chunks_[index]);
            }
            sums[task] = sum;
        };
        sums.size() == 1 ? work(0) : parallelFor(sums.size(), {}, work);
        return std::accumulate(sums.begin(), sums.end(), 0.0);
    }

private:
    static constexpr int firstIndex = 3 * chunkSize;
    static constexpr std::size_t chunksPerTask = 512;

    std::vector<Chunk> chunks_;
    std::vector<int> starts_;
    std::size_t chunksAcross_ = 0;
    std::size_t rows_ = 0;
};

} // namespace thalweg
