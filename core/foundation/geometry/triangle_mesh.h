#pragma once

#include "geometry/polygon.h"

#include <array>

namespace thalweg {

/// Vertex numbers, anticlockwise.
using Triangle = std::array<int, 3>;

struct TriangleMesh {
    std::vector<Point> vertices;
    std::vector<Triangle> triangles;

    std::array<Point, 3> corners(std::size_t triangle) const {
        const Triangle& numbers = triangles[triangle];
        return {vertices[numbers[0]], vertices[numbers[1]], vertices[numbers[2]]};
    }
};

// In both meshes below, the rings' points are the first vertices, in order; no edge of a ring is
// split; and triangles that are close in the list are close on the map.

/// The constrained Delaunay triangulation of the inside of some rings, and of points within them.
TriangleMesh triangulate(const std::vector<Ring>& rings, const std::vector<Point>& innerPoints);

/// Vertices within a region, round which its mesh is to be fine.
struct FinePoints {
    std::vector<Point> points;
    double spacing = infinity;
};

/// How fast the spacing of a mesh grows with distance from finer vertices.
inline constexpr double usualGrading = 0.25;

/// A mesh of well-shaped triangles that are as small as the rings' edges beside them, and grow
/// gradually inwards until their edges are about `longestEdge` metres.
TriangleMesh gradedMesh(const std::vector<Ring>& rings, double longestEdge = infinity,
                        const FinePoints& fine = {}, double grading = usualGrading);

} // namespace thalweg
