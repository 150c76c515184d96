#pragma once

#include "bed/bed.h"

namespace thalweg {

/// A new mesh for the water round the changes of an outline. With the old mesh's other triangles it
/// covers the new outline, so moving one rock among many costs what moving a lone one does.
struct MeshWindow {
    /// An edge of the window's boundary, with the window on its left.
    struct Edge {
        int from = 0;
        int to = 0;
        /// Three times the old triangle whose side it was, plus that side. A new edge has -1.
        int formerSide = -1;
        double inflow = 0; ///< The m³/s that come in through a new edge.
    };

    TriangleMesh mesh;
    std::vector<std::vector<Edge>> rims;
    std::vector<int> keptTriangles; ///< These are numbers in the old mesh, in rising order.

    // The two meshes together have the new outline's vertices first, as any bed has.
    std::vector<Point> joinedVertices;
    std::vector<int> joinedOfFormer; ///< For each old vertex, its number among those, or -1.
    std::vector<int> joinedOfOwn;

    std::size_t bytes() const;
};

/// A moved shore changes the flow for `shoreMetres` round it.
MeshWindow windowBetween(const Outline& former, const Bed& formerBed, const Outline& outline,
                         double shoreMetres);

/// Returns the kept triangles of the old bed, followed by those of the window's own bed.
Bed joinedBed(const MeshWindow& window, const Bed& former, const Bed& own);

} // namespace thalweg
