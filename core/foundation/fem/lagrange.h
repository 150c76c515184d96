#pragma once

#include "geometry/triangle_mesh.h"

#include <numeric>

namespace thalweg {

/// The weights of a triangle's three corners; they sum to 1.
using Barycentric = std::array<double, 3>;

inline Point positionIn(const std::array<Point, 3>& corners, const Barycentric& at) {
    const auto& [first, second, third] = corners;
    return first + (second - first) * at[1] + (third - first) * at[2];
}

/// Interpolates linearly between the values at a mesh's vertices.
template <typename Values>
double valueIn(const Triangle& triangle, const Values& atVertices, const Barycentric& at) {
    return at[0] * atVertices[triangle[0]] + at[1] * atVertices[triangle[1]] +
           at[2] * atVertices[triangle[2]];
}

/// The gradient of each corner's weight, and the area.
struct TriangleFrame {
    explicit TriangleFrame(const std::array<Point, 3>& corners);

    /// The gradient of a polynomial, from its nodes' values and `Lagrange::slopesAt` some point.
    template <typename Values, typename Slopes>
    Point gradientOf(const Values& values, const Slopes& slopes) const {
        const auto along = [&](int edge) {
            return std::inner_product(values.begin(), values.end(), slopes[edge].begin(), 0.0);
        };
        return gradients[1] * along(0) + gradients[2] * along(1);
    }

    std::array<Point, 3> gradients;
    double area = 0;
};

/// Polynomials of degree 2 or 3 on a triangle, given by their values at nodes: the corners, then
/// the points that divide each edge evenly, and for degree 3 the centre.
template <int Degree>
struct Lagrange {
    static constexpr int nodeCount = (Degree + 1) * (Degree + 2) / 2;
    using Weights = std::array<double, nodeCount>;

    static Barycentric node(int number);
    static Weights weightsAt(const Barycentric& at);

    /// The derivatives of those weights along the edges from corner 0 to corners 1 and 2.
    static std::array<Weights, 2> slopesAt(const Barycentric& at);
};

using Quadratic = Lagrange<2>;
using Cubic = Lagrange<3>;

/// Numbers the nodes of a whole mesh, so that neighbouring triangles share theirs. Vertices keep
/// their own numbers.
template <int Degree>
class MeshNodes {
public:
    using OfTriangle = std::array<int, Lagrange<Degree>::nodeCount>;

    explicit MeshNodes(const TriangleMesh& mesh);

    int count() const { return static_cast<int>(positions_.size()); }
    Point position(int node) const { return positions_[node]; }
    const OfTriangle& of(std::size_t triangle) const { return ofTriangles_[triangle]; }

    /// The nodes from one vertex to the next, both included. If no edge joins them, the ones
    /// between are -1.
    std::array<int, Degree + 1> along(int from, int to) const;

private:
    /// The first node inside an edge, or -1.
    int firstNodeOf(int low, int high) const;

    std::vector<Point> positions_;
    std::vector<OfTriangle> ofTriangles_;
    /// Each edge is in a list that belongs to its lower vertex.
    struct Edge {
        int high = 0;
        int firstNode = 0;
        int next = -1;
    };
    std::vector<int> firstEdges_;
    std::vector<Edge> edges_;
};

/// Quadratic weights, inline for the loops over pixels.
template <typename Real>
inline std::array<Real, 6> quadraticWeights(Real first, Real second, Real third) {
    return {first * (2 * first - 1), second * (2 * second - 1), third * (2 * third - 1),
            4 * first * second,      4 * second * third,        4 * third * first};
}

} // namespace thalweg
