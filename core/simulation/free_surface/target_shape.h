#pragma once

#include "free_surface/simulation_domain.h"

#include <span>

namespace thalweg {

/// A shape for water to fill, as the domain's blocks that it takes up.
struct TargetShape {
    std::vector<int> blocks;
    std::vector<float> fractions; ///< The part of each block that is in the shape and not solid.
    Vector3 centre;               ///< In metres.
    /// The fraction of the shape's plan where the mesh is open: it has a top or a bottom, not both.
    float openFraction = 0;
};

/// Voxelises a closed mesh, given in the domain's metres. Its parts may overlap.
TargetShape targetShapeOf(std::span<const Vector3> vertices,
                          std::span<const std::array<int, 3>> triangles,
                          const SimulationDomain& domain);

} // namespace thalweg
