#pragma once

#include "banks/outline.h"
#include "bed/cross_section.h"
#include "fem/lagrange.h"

#include <numeric>

namespace thalweg {

/// The depth of the water over one triangle.
struct TriangleDepth {
    std::array<float, 6> bowl{};       ///< At the quadratic nodes; see `CrossSection`.
    std::array<float, 3> meanDepths{}; ///< The local cross-section's mean depth, at each corner.
};

/// The m³/s that leave a triangle through each side. Side i starts at corner i.
using SideFlows = std::array<float, 3>;

/// A mesh of one cell's water, and its depth. The outline's vertices come first in the mesh.
struct Bed {
    TriangleMesh mesh;
    CrossSection crossSection;
    std::vector<TriangleDepth> depths;
    std::vector<float> halfWidths; ///< At each vertex, a smooth measure of the water's size.
    /// For each triangle, the flow that is added to the stream function's, so that water is gained
    /// and lost over the bed and not at the banks. It is empty if none is.
    std::vector<SideFlows> seepage;
    /// For each vertex, whether the bed there is the terrain itself. It is empty if none is.
    std::vector<bool> isGround;

    /// `runBounds` holds a box for each run of this many triangles.
    static constexpr std::size_t runLength = 32;
    std::vector<Box> runBounds;

    float depthAt(std::size_t triangle, const Barycentric& at) const;
    /// Returns the discharge per metre that `seepage` carries. It is linear in each triangle.
    Point seepageAt(std::size_t triangle, const Barycentric& at) const;

    /// Calls `visit` with the triangles that may touch a box.
    template <typename Visit>
    void forTrianglesNear(const Box& box, Visit visit) const {
        for (std::size_t run = 0; run < runBounds.size(); ++run) {
            if (runBounds[run].touches(box)) {
                const std::size_t end = std::min((run + 1) * runLength, depths.size());
                for (std::size_t triangle = run * runLength; triangle < end; ++triangle) {
                    visit(triangle);
                }
            }
        }
    }

    std::size_t bytes() const;
};

std::vector<Box> runBoundsOf(const TriangleMesh& mesh);

/// Shapes a cell's bed. Its depth is continuous across the sections into the next cell's bed.
Bed shapeBed(const Outline& outline, const CrossSection& crossSection);

} // namespace thalweg
