#include "depth_averaged/advection.h"

#include "depth_averaged/chunk_math.h"

namespace thalweg {
namespace {

/// A longer move could leap over a bank.
constexpr float longestMoveCells = MacGrid::margin;

/// The four values round each sample point of a chunk, after that point has moved.
struct Corners {
    EIGEN_ALWAYS_INLINE Corners(const SparseGrid& grid, const Field& field, const Chunk& chunk,
                                const Faces& moves, float sign) {
        using Whole = Eigen::Array<int, SparseGrid::chunkSize, 1>;
        // A cast rounds down only positive numbers, so the moves are lifted above zero.
        constexpr int lift = MacGrid::margin + 1;
        across = sign * read(moves[0], chunk.at) + lift;
        down = sign * read(moves[1], chunk.at) + lift;
        const Whole columns = across.cast<int>();
        const Whole rows = down.cast<int>();
        across -= columns.cast<float>();
        down -= rows.cast<float>();
        for (int lane = 0; lane < SparseGrid::chunkSize; ++lane) {
            const int column = chunk.column + lane + columns[lane] - lift;
            const int row = chunk.row + rows[lane] - lift;
            const float* upper = &field[grid.indexOf(column, row)];
            const float* lower = &field[grid.indexOf(column, row + 1)];
            values[0][lane] = upper[0];
            values[1][lane] = upper[1];
            values[2][lane] = lower[0];
            values[3][lane] = lower[1];
        }
    }

    EIGEN_ALWAYS_INLINE ChunkValues mixed() const {
        const ChunkValues upper = values[0] + across * (values[1] - values[0]);
        const ChunkValues lower = values[2] + across * (values[3] - values[2]);
        return upper + down * (lower - upper);
    }

    std::array<ChunkValues, 4> values;
    ChunkValues across;
    ChunkValues down;
};

} // namespace

void measureMoves(const MacGrid& macGrid, const Faces& velocity, int axis, float cellsPerSpeed,
                  Faces& moves) {
    macGrid.grid->forEachChunk([&](const Chunk& chunk) {
        const Field& other = velocity[1 - axis];
        const int first = axis == 0 ? chunk.at - 1 : chunk.north;
        const int second = axis == 0 ? chunk.south - 1 : chunk.at;
        const ChunkValues crossing = (read(other, first) + read(other, first + 1) +
                                      read(other, second) + read(other, second + 1)) /
                                     4;
        const ChunkValues scale =
            cellsPerSpeed * (1e6F * read(macGrid.freedom[axis], chunk.at)).min(1);
        const auto limited = [&](const ChunkValues& speed) -> ChunkValues {
            return (scale * speed).max(-longestMoveCells).min(longestMoveCells);
        };
        write(moves[axis], chunk.at) = limited(read(velocity[axis], chunk.at));
        write(moves[1 - axis], chunk.at) = limited(crossing);
    });
}

void carryUpwind(const SparseGrid& grid, const Faces& moves, Field& field, Field& spare) {
    float longest = 0;
    for (const Chunk& chunk : grid.chunks()) {
        longest = std::max(
            longest, (read(moves[0], chunk.at).abs() + read(moves[1], chunk.at).abs()).maxCoeff());
    }
    const int parts = static_cast<int>(std::ceil(longest));
    for (int part = 0; part < parts; ++part) {
        grid.forEachChunk([&](const Chunk& chunk) {
            const ChunkValues own = read(field, chunk.at);
            const auto brought = [&](int axis, int before, int after) -> ChunkValues {
                const ChunkValues move = read(moves[axis], chunk.at) / static_cast<float>(parts);
                return move.max(0) * (read(field, before) - own) -
                       move.min(0) * (read(field, after) - own);
            };
            write(spare, chunk.at) =
                own + brought(0, chunk.at - 1, chunk.at + 1) + brought(1, chunk.north, chunk.south);
        });
        field.swap(spare);
    }
}

void carrySemiLagrangian(const SparseGrid& grid, const Faces& moves, Field& field,
                         std::array<Field, 3>& spare) {
    Field& carried = spare[0];
    Field& lowest = spare[1];
    Field& highest = spare[2];
    grid.forEachChunk([&](const Chunk& chunk) {
        const Corners from(grid, field, chunk, moves, -1);
        const auto& [first, second, third, fourth] = from.values;
        write(carried, chunk.at) = from.mixed();
        write(lowest, chunk.at) = first.min(second).min(third.min(fourth));
        write(highest, chunk.at) = first.max(second).max(third.max(fourth));
    });
    grid.forEachChunk([&](const Chunk& chunk) {
        const ChunkValues returned = Corners(grid, carried, chunk, moves, 1).mixed();
        const ChunkValues corrected =
            read(carried, chunk.at) + (read(field, chunk.at) - returned) / 2;
        write(field, chunk.at) = corrected.max(read(lowest, chunk.at)).min(read(highest, chunk.at));
    });
}

} // namespace thalweg
