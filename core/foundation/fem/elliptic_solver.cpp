#include "fem/elliptic_solver.h"

#include "base/error.h"
#include "fem/multifrontal.h"

#include <Eigen/Core>

#include <optional>

namespace thalweg {
namespace {

struct QuadraturePoint {
    Barycentric at;
    double weight = 0;
};

/// Radon's seven points, exact up to degree 5.
std::vector<QuadraturePoint> quadrature() {
    std::vector<QuadraturePoint> points{{{1.0 / 3, 1.0 / 3, 1.0 / 3}, 9.0 / 40}};
    for (const double root : {-std::sqrt(15.0), std::sqrt(15.0)}) {
        const double near = (6 + root) / 21;
        for (int corner = 0; corner < 3; ++corner) {
            points.push_back({{near, near, near}, (155 + root) / 1200});
            points.back().at[corner] = 1 - 2 * near;
        }
    }
    return points;
}

template <int Degree>
struct Element {
    static constexpr int size = Lagrange<Degree>::nodeCount;
    using Vector = Eigen::Matrix<double, size, 1>;
    using Matrix = Eigen::Matrix<double, size, size>;

    /// A stiffness matrix is the sum of these three, weighted by the dot products of the gradients
    /// of the triangle's second and third corners.
    using Products = Eigen::Matrix<double, size * size, 3>;

    struct Sample : QuadraturePoint {
        Vector weights;
        std::array<Vector, 2> slopes;
        Products products;
    };

    static Sample sampleAt(const QuadraturePoint& point) {
        const auto slopes = Lagrange<Degree>::slopesAt(point.at);
        const Vector first(slopes[0].data());
        const Vector second(slopes[1].data());
        Sample sample{point, Vector(Lagrange<Degree>::weightsAt(point.at).data()), {first, second}};
        for (int entry = 0; entry < size * size; ++entry) {
            const int row = entry % size;
            const int column = entry / size;
            sample.products.row(entry) =
                point.weight *
                Eigen::RowVector3d(first[row] * first[column],
                                   first[row] * second[column] + second[row] * first[column],
                                   second[row] * second[column]);
        }
        return sample;
    }

    static const std::vector<Sample>& samples() {
        static const std::vector<Sample> table = [] {
            std::vector<Sample> all;
            std::ranges::transform(quadrature(), std::back_inserter(all), sampleAt);
            return all;
        }();
        return table;
    }

    /// For a conductivity of 1.
    static const Products& uniformProducts() {
        static const Products sum = [] {
            Products all = Products::Zero();
            for (const Sample& sample : samples()) {
                all += sample.products;
            }
            return all;
        }();
        return sum;
    }
};

} // namespace

template <int Degree>
struct EllipticSolver<Degree>::System {
    using Matrix = typename Element<Degree>::Matrix;
    using Vector = typename Element<Degree>::Vector;

    /// How one given value loads one unknown.
    struct Coupling {
        int unknown = 0;
        int node = 0;
        double stiffness = 0;
    };

    const TriangleMesh& mesh;
    const MeshNodes<Degree>& nodes;
    MeshFunction conductivity;
    std::vector<int> unknowns; ///< For each node, its row, or -1.
    int unknownCount = 0;
    std::vector<Coupling> couplings;
    std::optional<MultifrontalFactors> factors;

    Matrix stiffnessOf(std::size_t triangle) const {
        const TriangleFrame frame(mesh.corners(triangle));
        const auto& [unused, first, second] = frame.gradients;
        const Eigen::Vector3d metric =
            frame.area *
            Eigen::Vector3d(dot(first, first), dot(first, second), dot(second, second));
        Matrix stiffness;
        auto entries = Eigen::Matrix<double, Matrix::SizeAtCompileTime, 1>::Map(stiffness.data());
        if (!conductivity) {
            entries = Element<Degree>::uniformProducts().lazyProduct(metric);
            return stiffness;
        }
        stiffness.setZero();
        for (const auto& sample : Element<Degree>::samples()) {
            entries += sample.products.lazyProduct(
                Eigen::Vector3d(metric * conductivity(triangle, sample.at)));
        }
        return stiffness;
    }

    void numberUnknowns(const std::vector<int>& roles) {
        unknownCount = roles.empty() ? 0 : std::max(0, std::ranges::max(roles) + 1);
        unknowns.reserve(roles.size());
        for (const int role : roles) {
            unknowns.push_back(role == freeNode ? unknownCount++ : role);
        }
    }

    void noteCouplings(std::size_t triangle, const Matrix& stiffness,
                       const std::vector<int>& roles) {
        const auto& local = nodes.of(triangle);
        for (int column = 0; column < Element<Degree>::size; ++column) {
            for (int row = 0; row < Element<Degree>::size && roles[local[column]] != freeNode;
                 ++row) {
                if (const int unknown = unknowns[local[row]]; unknown >= 0) {
                    couplings.push_back({unknown, local[column], stiffness(row, column)});
                }
            }
        }
    }

    void factor(const std::vector<int>& roles) {
        ElementMatrices matrices{unknownCount};
        matrices.unknowns.reserve(mesh.triangles.size() * Element<Degree>::size);
        matrices.places.reserve(mesh.triangles.size());
        for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            for (const int node : nodes.of(triangle)) {
                matrices.unknowns.push_back(unknowns[node]);
            }
            matrices.places.push_back(
                positionIn(mesh.corners(triangle), {1.0 / 3, 1.0 / 3, 1.0 / 3}));
        }
        matrices.write = [&](std::size_t triangle, std::span<double> matrix) {
            const Matrix stiffness = stiffnessOf(triangle);
            Matrix::Map(matrix.data()) = stiffness;
            noteCouplings(triangle, stiffness, roles);
        };
        factors.emplace(matrices);
    }
};

template <int Degree>
EllipticSolver<Degree>::EllipticSolver(const TriangleMesh& mesh, const MeshNodes<Degree>& nodes,
                                       const std::vector<int>& roles, MeshFunction conductivity)
    : system_(new System{mesh, nodes, std::move(conductivity)}) {
    system_->numberUnknowns(roles);
    if (system_->unknownCount == 0) {
        return;
    }
    system_->factor(roles);
    if (!system_->factors->isSound()) {
        throw Error("The water near x {:.1f}, y {:.1f} cannot be solved. Simplify its banks there.",
                    mesh.vertices.front().x, mesh.vertices.front().y);
    }
}

template <int Degree>
EllipticSolver<Degree>::~EllipticSolver() = default;

template <int Degree>
auto EllipticSolver<Degree>::loadOf(const MeshFunction& source) const -> NodeValues {
    using Vector = typename Element<Degree>::Vector;
    const auto& samples = Element<Degree>::samples();
    NodeValues load(system_->nodes.count());
    for (std::size_t triangle = 0; triangle < system_->mesh.triangles.size(); ++triangle) {
        Vector sum = Vector::Zero();
        for (const auto& sample : samples) {
            sum += sample.weights * (sample.weight * source(triangle, sample.at));
        }
        const auto [first, second, third] = system_->mesh.corners(triangle);
        const double area = cross(second - first, third - first) / 2;
        for (int node = 0; node < Element<Degree>::size; ++node) {
            load[system_->nodes.of(triangle)[node]] += area * sum[node];
        }
    }
    return load;
}

template <int Degree>
void EllipticSolver<Degree>::addOffsetLoad(std::size_t triangle, const ElementValues& offsets,
                                           NodeValues& load) const {
    using Vector = typename Element<Degree>::Vector;
    const Vector flux = system_->stiffnessOf(triangle).lazyProduct(Vector(offsets.data()));
    for (int node = 0; node < Element<Degree>::size; ++node) {
        load[system_->nodes.of(triangle)[node]] -= flux[node];
    }
}

template <int Degree>
void EllipticSolver<Degree>::addSlopeLoad(const MeshVectors& slopes, NodeValues& load) const {
    for (std::size_t triangle = 0; triangle < system_->mesh.triangles.size(); ++triangle) {
        const TriangleFrame frame(system_->mesh.corners(triangle));
        using Vector = typename Element<Degree>::Vector;
        Vector sum = Vector::Zero();
        for (const auto& sample : Element<Degree>::samples()) {
            const double conductivity =
                system_->conductivity ? system_->conductivity(triangle, sample.at) : 1;
            const Point flux = slopes(triangle, sample.at) * (sample.weight * conductivity);
            sum += sample.slopes[0] * dot(flux, frame.gradients[1]) +
                   sample.slopes[1] * dot(flux, frame.gradients[2]);
        }
        for (int node = 0; node < Element<Degree>::size; ++node) {
            load[system_->nodes.of(triangle)[node]] -= frame.area * sum[node];
        }
    }
}

template <int Degree>
auto EllipticSolver<Degree>::solve(NodeValues given, const NodeValues& load) const -> NodeValues {
    if (system_->unknownCount == 0) {
        return given;
    }
    const std::vector<int>& unknowns = system_->unknowns;
    std::vector<double> solution(system_->unknownCount);
    for (const auto& [unknown, node, stiffness] : system_->couplings) {
        solution[unknown] -= stiffness * given[node];
    }
    for (std::size_t node = 0; node < load.size(); ++node) {
        if (unknowns[node] >= 0) {
            solution[unknowns[node]] += load[node];
        }
    }
    system_->factors->solve(solution);
    for (std::size_t node = 0; node < given.size(); ++node) {
        given[node] += unknowns[node] >= 0 ? solution[unknowns[node]] : 0;
    }
    return given;
}

template class EllipticSolver<2>;
template class EllipticSolver<3>;

} // namespace thalweg
