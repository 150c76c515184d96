#pragma once

#include "base/point.h"
#include "meshes/placed_mesh.h"

namespace thalweg {

/// Triangles on the map, with a place in a texture for each vertex. V runs up the image.
struct UvMesh {
    std::array<Point, 3> uvsOf(std::size_t triangle) const {
        const auto [first, second, third] = triangles[triangle];
        return {uvs[first], uvs[second], uvs[third]};
    }
    /// Returns the point of the map that a triangle has at a UV.
    Point placeAt(std::size_t triangle, Point uv) const;
    /// Returns the metres that a unit of UV spans, on average.
    double metresPerUv() const;

    std::vector<Point> places;
    std::vector<double> heights;
    std::vector<Point> uvs; ///< It is empty if the mesh has none.
    MeshTriangles triangles;
};

/// The directions of U and V on one triangle. With no UVs, they are east and north.
class UvFrame {
public:
    UvFrame(const UvMesh& mesh, std::size_t triangle);

    /// Lays a vector of the map onto the triangle at the same length, and returns the amounts along
    /// U and V that add up to it.
    Point componentsOf(Point vector) const;

private:
    Vector3 alongU_{1, 0, 0};
    Vector3 alongV_{0, 1, 0};
    Vector3 normal_{0, 0, 1};
};

} // namespace thalweg
