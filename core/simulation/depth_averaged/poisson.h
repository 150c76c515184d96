#pragma once

#include "depth_averaged/sparse_grid.h"

#include <array>
#include <memory>

namespace thalweg {

/// A value on the west face of each cell, and one on its north face.
using Faces = std::array<Field, 2>;

/// Solves Σ k·(p − p of the neighbour) = b over the four faces of each cell, by conjugate gradients
/// with one multigrid cycle as the preconditioner.
class Poisson {
public:
    /// A face with a conductance k must have both its cells in the grid.
    Poisson(std::shared_ptr<const SparseGrid> grid, Faces conductances);

    /// Iterates until the residual is within `tolerance` of b, which must sum to zero over each
    /// connected part. Returns the number of iterations.
    int solve(const Field& sources, double tolerance, Field& pressures);

private:
    struct Level {
        Level(std::shared_ptr<const SparseGrid> ownGrid, Faces ownConductances);

        Level coarsened() const;
        void smooth(const Field& from, float weight, Field& to) const;
        void passResidualTo(Level& coarse) const;
        void addCorrectionOf(const Level& coarse);

        std::shared_ptr<const SparseGrid> grid;
        Faces conductances;
        Field inverseDiagonal;
        Field sources;
        Field solution;
        Field spare;
    };
    class DirectSolver;

    void cycle(std::size_t depth);

    std::vector<Level> levels_;
    std::shared_ptr<const DirectSolver> coarsest_;
    Field direction_;
    Field product_;
};

} // namespace thalweg
