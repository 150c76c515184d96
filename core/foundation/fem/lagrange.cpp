#include "fem/lagrange.h"

namespace thalweg {
namespace {

struct Factor {
    double value = 1;
    double slope = 0;
};

/// The polynomial in one corner's weight that is 1 at `steps`/Degree and 0 at each step below.
/// A node's own polynomial is the product of three of these (Silvester 1969).
template <int Degree>
Factor factorAt(double weight, int steps) {
    Factor factor;
    for (int step = 0; step < steps; ++step) {
        const double term = (Degree * weight - step) / (step + 1);
        factor = {factor.value * term, factor.slope * term + factor.value * Degree / (step + 1)};
    }
    return factor;
}

template <int Degree>
std::array<Factor, 3> factorsAt(int node, const Barycentric& at) {
    const Barycentric home = Lagrange<Degree>::node(node);
    std::array<Factor, 3> factors;
    for (int corner = 0; corner < 3; ++corner) {
        factors[corner] =
            factorAt<Degree>(at[corner], static_cast<int>(home[corner] * Degree + 1e-6));
    }
    return factors;
}

} // namespace

TriangleFrame::TriangleFrame(const std::array<Point, 3>& corners)
    : area(cross(corners[1] - corners[0], corners[2] - corners[0]) / 2) {
    const double scale = area > 0 ? 0.5 / area : 0;
    for (int corner = 0; corner < 3; ++corner) {
        const Point opposite = corners[(corner + 2) % 3] - corners[(corner + 1) % 3];
        gradients[corner] = leftOf(opposite) * scale;
    }
}

template <int Degree>
Barycentric Lagrange<Degree>::node(int number) {
    Barycentric at{};
    if (number < 3) {
        at[number] = 1;
    } else if (number < 3 * Degree) {
        const int edge = (number - 3) / (Degree - 1);
        const double fraction = ((number - 3) % (Degree - 1) + 1.0) / Degree;
        at[edge] = 1 - fraction;
        at[(edge + 1) % 3] = fraction;
    } else {
        at.fill(1.0 / 3);
    }
    return at;
}

template <int Degree>
typename Lagrange<Degree>::Weights Lagrange<Degree>::weightsAt(const Barycentric& at) {
    Weights weights;
    for (int number = 0; number < nodeCount; ++number) {
        const auto [first, second, third] = factorsAt<Degree>(number, at);
        weights[number] = first.value * second.value * third.value;
    }
    return weights;
}

template <int Degree>
std::array<typename Lagrange<Degree>::Weights, 2>
Lagrange<Degree>::slopesAt(const Barycentric& at) {
    std::array<Weights, 2> slopes;
    for (int number = 0; number < nodeCount; ++number) {
        const auto [first, second, third] = factorsAt<Degree>(number, at);
        const double byFirst = first.slope * second.value * third.value;
        slopes[0][number] = first.value * second.slope * third.value - byFirst;
        slopes[1][number] = first.value * second.value * third.slope - byFirst;
    }
    return slopes;
}

template <int Degree>
MeshNodes<Degree>::MeshNodes(const TriangleMesh& mesh)
    : positions_(mesh.vertices), firstEdges_(mesh.vertices.size(), -1) {
    edges_.reserve(mesh.vertices.size() + mesh.triangles.size());
    positions_.reserve(Degree * (mesh.vertices.size() + mesh.triangles.size()));
    ofTriangles_.reserve(mesh.triangles.size());
    for (const Triangle& triangle : mesh.triangles) {
        OfTriangle& nodes = ofTriangles_.emplace_back();
        for (int corner = 0; corner < 3; ++corner) {
            const int from = triangle[corner];
            const int to = triangle[(corner + 1) % 3];
            const auto [low, high] = std::minmax(from, to);
            const int existing = firstNodeOf(low, high);
            const bool isNew = existing < 0;
            const int first = isNew ? count() : existing;
            if (isNew) {
                edges_.push_back({high, first, firstEdges_[low]});
                firstEdges_[low] = static_cast<int>(edges_.size()) - 1;
            }
            nodes[corner] = from;
            for (int step = 1; step < Degree; ++step) {
                if (isNew) {
                    positions_.push_back(mix(mesh.vertices[low], mesh.vertices[high],
                                             static_cast<double>(step) / Degree));
                }
                nodes[2 + corner * (Degree - 1) + step] =
                    first + (from < to ? step : Degree - step) - 1;
            }
        }
        if constexpr (Degree == 3) {
            nodes.back() = count();
            positions_.push_back(
                (positions_[nodes[0]] + positions_[nodes[1]] + positions_[nodes[2]]) / 3);
        }
    }
}

template <int Degree>
std::array<int, Degree + 1> MeshNodes<Degree>::along(int from, int to) const {
    const int first = firstNodeOf(std::min(from, to), std::max(from, to));
    std::array<int, Degree + 1> nodes{from};
    for (int step = 1; step < Degree; ++step) {
        nodes[step] = first < 0 ? -1 : first + (from < to ? step : Degree - step) - 1;
    }
    nodes.back() = to;
    return nodes;
}

template <int Degree>
int MeshNodes<Degree>::firstNodeOf(int low, int high) const {
    int edge = firstEdges_[low];
    while (edge >= 0 && edges_[edge].high != high) {
        edge = edges_[edge].next;
    }
    return edge < 0 ? -1 : edges_[edge].firstNode;
}

template struct Lagrange<2>;
template struct Lagrange<3>;
template class MeshNodes<2>;
template class MeshNodes<3>;

} // namespace thalweg
