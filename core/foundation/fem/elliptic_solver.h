#pragma once

#include "fem/lagrange.h"

#include <functional>
#include <memory>

namespace thalweg {

using MeshFunction = std::function<double(std::size_t triangle, const Barycentric& at)>;
using MeshVectors = std::function<Point(std::size_t triangle, const Barycentric& at)>;

/// A node's role says whether its value is given, unknown, or given relative to an unknown
/// constant. Nodes with the same role from 0 up share that constant.
inline constexpr int givenNode = -1;
inline constexpr int freeNode = -2;

/// Finite elements for −∇·(k∇u) = f, factored once for any number of right-hand sides. No flux
/// crosses a boundary where nothing is given.
template <int Degree>
class EllipticSolver {
public:
    using NodeValues = std::vector<double>;
    using ElementValues = typename Lagrange<Degree>::Weights;

    /// Keeps references to the mesh and its nodes. Without a conductivity, k is 1.
    EllipticSolver(const TriangleMesh& mesh, const MeshNodes<Degree>& nodes,
                   const std::vector<int>& roles, MeshFunction conductivity = {});
    ~EllipticSolver();

    /// The right-hand side for a source f.
    NodeValues loadOf(const MeshFunction& source) const;

    /// Adds the right-hand side for known values that one triangle has on top of its nodes'.
    void addOffsetLoad(std::size_t triangle, const ElementValues& offsets, NodeValues& load) const;

    /// Adds the right-hand side that turns the equation into −∇·(k(∇u + g)) = f, for slopes g.
    void addSlopeLoad(const MeshVectors& slopes, NodeValues& load) const;

    /// `given` must be zero at free nodes. An empty `load` is zero.
    NodeValues solve(NodeValues given, const NodeValues& load = {}) const;

private:
    struct System;
    std::unique_ptr<System> system_;
};

} // namespace thalweg
