#include "depth_averaged/poisson.h"

#include "depth_averaged/chunk_math.h"

#include <Eigen/SparseCholesky>

namespace thalweg {
namespace {

constexpr std::ptrdiff_t mostDirectCells = 2000;
constexpr int mostIterations = 100;
/// Two Jacobi sweeps with these weights make a Chebyshev smoother for the short waves.
constexpr std::array sweepWeights{0.5617F, 1.3895F};
constexpr int halfChunk = SparseGrid::chunkSize / 2;

using HalfValues = Eigen::Array<float, halfChunk, 1>;
using Alternate = Eigen::Map<const HalfValues, 0, Eigen::InnerStride<2>>;

EIGEN_ALWAYS_INLINE ChunkValues outflowOf(const Faces& conductances, const Field& pressures,
                                          const Chunk& chunk) {
    const ChunkValues own = read(pressures, chunk.at);
    return read(conductances[0], chunk.at) * (own - read(pressures, chunk.at - 1)) +
           read(conductances[0], chunk.at + 1) * (own - read(pressures, chunk.at + 1)) +
           read(conductances[1], chunk.at) * (own - read(pressures, chunk.north)) +
           read(conductances[1], chunk.south) * (own - read(pressures, chunk.south));
}

/// Calls `visit(chunk, at)` for the fine chunks under a coarse one, with the index of the coarse
/// cells that cover each.
template <typename Visit>
EIGEN_ALWAYS_INLINE void forFineChunks(const SparseGrid& fine, const Chunk& coarse, Visit visit) {
    for (int part = 0; part < 4; ++part) {
        const int column = 2 * (coarse.column + part % 2 * halfChunk);
        const int row = 2 * coarse.row + part / 2;
        if (const int at = fine.indexOf(column, row); SparseGrid::isStored(at)) {
            const int number = (at - fine.chunks().front().at) / SparseGrid::chunkSize;
            visit(fine.chunks()[number], coarse.at + part % 2 * halfChunk);
        }
    }
}

double productOf(const SparseGrid& grid, const Field& first, const Field& second) {
    return grid.sumOverChunks(
        [&](const Chunk& chunk) { return (read(first, chunk.at) * read(second, chunk.at)).sum(); });
}

} // namespace

class Poisson::DirectSolver {
public:
    explicit DirectSolver(const Level& level) {
        // Only differences of pressure matter. A slight leak picks one solution of the many; a
        // slighter one would blow rounding errors up into a mean that drowns those differences.
        constexpr double leak = 1e-5;
        std::vector<int> numbers(level.sources.size());
        std::vector<Eigen::Triplet<double>> entries;
        level.grid->forEachPlace([&](int index, int column, int row) {
            if (level.inverseDiagonal[index] == 0) {
                return;
            }
            const int own = numbers[index] = static_cast<int>(cells_.size());
            cells_.push_back(index);
            entries.emplace_back(own, own, leak / level.inverseDiagonal[index]);
            for (const int axis : {0, 1}) {
                if (const double conductance = level.conductances[axis][index]; conductance > 0) {
                    const int other = numbers[level.grid->indexOf(column - 1 + axis, row - axis)];
                    entries.emplace_back(own, own, conductance);
                    entries.emplace_back(other, other, conductance);
                    entries.emplace_back(own, other, -conductance);
                }
            }
        });
        Eigen::SparseMatrix<double> matrix(std::ssize(cells_), std::ssize(cells_));
        matrix.setFromTriplets(entries.begin(), entries.end());
        factors_.compute(matrix);
    }

    void solve(Level& level) const {
        Eigen::VectorXd values(cells_.size());
        std::ranges::transform(cells_, values.data(),
                               [&](int index) { return level.sources[index]; });
        values = factors_.solve(values).eval();
        for (int number = 0; number < std::ssize(cells_); ++number) {
            level.solution[cells_[number]] = static_cast<float>(values[number]);
        }
    }

private:
    std::vector<int> cells_;
    Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factors_;
};

Poisson::Level::Level(std::shared_ptr<const SparseGrid> ownGrid, Faces ownConductances)
    : grid(std::move(ownGrid)),
      conductances(std::move(ownConductances)),
      inverseDiagonal(grid->field()),
      sources(inverseDiagonal),
      solution(inverseDiagonal),
      spare(inverseDiagonal) {
    grid->forEachChunk([&](const Chunk& chunk) {
        const ChunkValues sum = read(conductances[0], chunk.at) + read(conductances[1], chunk.at) +
                                read(conductances[0], chunk.at + 1) +
                                read(conductances[1], chunk.south);
        write(inverseDiagonal, chunk.at) = (sum > 0).select(sum.inverse(), 0);
    });
}

Poisson::Level Poisson::Level::coarsened() const {
    const auto coarse = std::make_shared<const SparseGrid>(grid->coarsened(2));
    Faces merged{coarse->field(), coarse->field()};
    grid->forEachPlace([&](int index, int column, int row) {
        // A coarse face is twice as long, and its cells are twice as far apart.
        const int parent = coarse->indexOf(column / 2, row / 2);
        merged[0][parent] += column % 2 == 0 ? conductances[0][index] / 2 : 0;
        merged[1][parent] += row % 2 == 0 ? conductances[1][index] / 2 : 0;
    });
    return {coarse, std::move(merged)};
}

void Poisson::Level::smooth(const Field& from, float weight, Field& to) const {
    grid->forEachChunk([&](const Chunk& chunk) {
        const ChunkValues residual = read(sources, chunk.at) - outflowOf(conductances, from, chunk);
        write(to, chunk.at) =
            read(from, chunk.at) + weight * read(inverseDiagonal, chunk.at) * residual;
    });
}

void Poisson::Level::passResidualTo(Level& coarse) const {
    coarse.grid->forEachChunk([&](const Chunk& parent) {
        write(coarse.sources, parent.at).setZero();
        forFineChunks(*grid, parent, [&](const Chunk& chunk, int at) {
            const ChunkValues residual =
                read(sources, chunk.at) - outflowOf(conductances, solution, chunk);
            Eigen::Map<HalfValues>(&coarse.sources[at]) +=
                Alternate(residual.data()) + Alternate(residual.data() + 1);
        });
    });
}

void Poisson::Level::addCorrectionOf(const Level& coarse) {
    coarse.grid->forEachChunk([&](const Chunk& parent) {
        forFineChunks(*grid, parent, [&](const Chunk& chunk, int at) {
            const float* half = &coarse.solution[at];
            write(solution, chunk.at) +=
                ChunkValues(half[0], half[0], half[1], half[1], half[2], half[2], half[3], half[3]);
        });
    });
}

Poisson::Poisson(std::shared_ptr<const SparseGrid> grid, Faces conductances)
    : direction_(grid->field()), product_(direction_) {
    levels_.emplace_back(std::move(grid), std::move(conductances));
    while (std::ranges::count_if(levels_.back().inverseDiagonal,
                                 [](float value) { return value > 0; }) > mostDirectCells) {
        levels_.push_back(levels_.back().coarsened());
    }
    coarsest_ = std::make_shared<DirectSolver>(levels_.back());
}

void Poisson::cycle(std::size_t depth) {
    Level& level = levels_[depth];
    if (depth + 1 == levels_.size()) {
        coarsest_->solve(level);
        return;
    }
    level.grid->forEachChunk([&](const Chunk& chunk) {
        write(level.spare, chunk.at) =
            sweepWeights[0] * read(level.inverseDiagonal, chunk.at) * read(level.sources, chunk.at);
    });
    level.smooth(level.spare, sweepWeights[1], level.solution);
    level.passResidualTo(levels_[depth + 1]);
    cycle(depth + 1);
    level.addCorrectionOf(levels_[depth + 1]);
    level.smooth(level.solution, sweepWeights[1], level.spare);
    level.smooth(level.spare, sweepWeights[0], level.solution);
}

int Poisson::solve(const Field& sources, double tolerance, Field& pressures) {
    Level& finest = levels_.front();
    const SparseGrid& grid = *finest.grid;
    Field& residual = finest.sources = sources;
    pressures.assign(sources.size(), 0);
    double squaredResidual = productOf(grid, residual, residual);
    const double enough = tolerance * tolerance * squaredResidual;
    double alignment = infinity;
    int iterations = 0;
    // Rounding leaves sources that do not sum to 0. No pressure solves for those, and iterating
    // further would spoil the solution.
    const double nearRounding = 1e-6 * squaredResidual;
    double lastResidual = infinity;
    const auto hasStalled = [&] {
        const double before = std::exchange(lastResidual, squaredResidual);
        return std::min(before, squaredResidual) < nearRounding && squaredResidual > before / 2;
    };
    for (; squaredResidual > enough && iterations < mostIterations && !hasStalled(); ++iterations) {
        cycle(0);
        const double before = std::exchange(alignment, productOf(grid, residual, finest.solution));
        const auto kept = static_cast<float>(alignment / before);
        grid.forEachChunk([&](const Chunk& chunk) {
            write(direction_, chunk.at) =
                read(finest.solution, chunk.at) + kept * read(direction_, chunk.at);
        });
        const double curvature = grid.sumOverChunks([&](const Chunk& chunk) {
            const ChunkValues outflow = outflowOf(finest.conductances, direction_, chunk);
            write(product_, chunk.at) = outflow;
            return (outflow * read(direction_, chunk.at)).sum();
        });
        if (!(curvature > 0 && alignment > 0)) {
            break; // Only rounding errors are left.
        }
        const auto length = static_cast<float>(alignment / curvature);
        squaredResidual = grid.sumOverChunks([&](const Chunk& chunk) {
            write(pressures, chunk.at) += length * read(direction_, chunk.at);
            write(residual, chunk.at) -= length * read(product_, chunk.at);
            return read(residual, chunk.at).square().sum();
        });
    }
    return iterations;
}

} // namespace thalweg
