#pragma once

#include "fem/elliptic_solver.h"
#include "flow/subdomain.h"

#include <map>

namespace thalweg {

/// An unbroken shore, and the stream function ψ along it. Looking downstream, ψ on the left bank
/// exceeds ψ on the right by the discharge between them.
struct Bank {
    std::vector<int> vertices; ///< A bank all round an island ends where it began.
    std::vector<double> stream;
    /// `givenNode`, or the number of an unknown constant that is to be added to `stream`.
    int role = givenNode;
    bool isObstacle = false; ///< The bank is that of an obstacle standing free in the water.
};

struct BankValues {
    std::vector<Bank> banks; ///< Obstacles come last.
    int unknownCount = 0;
    /// Water that springs from an island makes ψ many-valued. It is led to the shore through a
    /// chain of triangles, which have these values at their corners on top of a single-valued ψ.
    std::map<std::size_t, std::array<double, 3>> offsets;
};

BankValues bankValuesOf(const Subdomain& subdomain);

/// The bank values at the nodes of cubic elements.
struct NodeConstraints {
    NodeConstraints(std::span<const Bank> banks, const MeshNodes<3>& nodes);

    std::vector<int> roles;
    std::vector<double> stream;
};

} // namespace thalweg
