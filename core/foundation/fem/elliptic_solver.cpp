#include "fem/elliptic_solver.h"

#include "base/error.h"
#include "fem/cholesky.h"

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

    struct Sample : QuadraturePoint {
        Vector weights;
        std::array<Vector, 2> slopes;
    };

    static const std::vector<Sample>& samples() {
        static const std::vector<Sample> table = [] {
            std::vector<Sample> all;
            for (const QuadraturePoint& point : quadrature()) {
                const auto slopes = Lagrange<Degree>::slopesAt(point.at);
                all.push_back({point,
                               Vector(Lagrange<Degree>::weightsAt(point.at).data()),
                               {Vector(slopes[0].data()), Vector(slopes[1].data())}});
            }
            return all;
        }();
        return table;
    }
};

} // namespace

template <int Degree>
struct EllipticSolver<Degree>::System {
    using Matrix = typename Element<Degree>::Matrix;
    using Vector = typename Element<Degree>::Vector;
    using Sparse = Eigen::SparseMatrix<double>;

    const TriangleMesh& mesh;
    const MeshNodes<Degree>& nodes;
    MeshFunction conductivity;
    std::vector<int> unknowns; ///< For each node, its row, or -1.
    int unknownCount = 0;
    Sparse coupling; ///< How given values load the unknowns.
    CholeskyFactors factors;

    Matrix stiffnessOf(std::size_t triangle) const {
        const TriangleFrame frame(mesh.corners(triangle));
        Matrix stiffness = Matrix::Zero();
        for (const auto& sample : Element<Degree>::samples()) {
            const auto& [first, second] = sample.slopes;
            const Vector east = first * frame.gradients[1].x + second * frame.gradients[2].x;
            const Vector north = first * frame.gradients[1].y + second * frame.gradients[2].y;
            const double weight = sample.weight * frame.area * conductivity(triangle, sample.at);
            stiffness.noalias() += (weight * east).lazyProduct(east.transpose());
            stiffness.noalias() += (weight * north).lazyProduct(north.transpose());
        }
        return stiffness;
    }

    void numberUnknowns(const std::vector<int>& roles) {
        unknownCount = roles.empty() ? 0 : std::max(0, std::ranges::max(roles) + 1);
        for (const int role : roles) {
            unknowns.push_back(role == freeNode ? unknownCount++ : role);
        }
    }

    void assemble(const std::vector<int>& roles) {
        constexpr int size = Element<Degree>::size;
        std::vector<Eigen::Triplet<double>> lower;
        std::vector<Eigen::Triplet<double>> given;
        lower.reserve(mesh.triangles.size() * size * (size + 1) / 2);
        std::vector<bool> used(unknownCount);
        for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            const Matrix stiffness = stiffnessOf(triangle);
            const auto& local = nodes.of(triangle);
            for (int entry = 0; entry < size * size; ++entry) {
                const int row = unknowns[local[entry / size]];
                const int node = local[entry % size];
                if (row >= 0 && unknowns[node] >= 0 && unknowns[node] <= row) {
                    lower.emplace_back(row, unknowns[node], stiffness(entry));
                    used[row] = used[row] || stiffness(entry) != 0;
                }
                if (row >= 0 && roles[node] != freeNode) {
                    given.emplace_back(row, node, stiffness(entry));
                }
            }
        }
        for (int row = 0; row < unknownCount; ++row) {
            if (!used[row]) {
                lower.emplace_back(row, row, 1);
            }
        }
        Sparse matrix(unknownCount, unknownCount);
        matrix.setFromTriplets(lower.begin(), lower.end());
        lower = {};
        coupling.resize(unknownCount, nodes.count());
        coupling.setFromTriplets(given.begin(), given.end());
        factors.compute(matrix);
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
    system_->assemble(roles);
    if (system_->factors.info() != Eigen::Success) {
        throw Error("The water near x {:.1f}, y {:.1f} cannot be solved. Simplify its banks there.",
                    mesh.vertices.front().x, mesh.vertices.front().y);
    }
}

template <int Degree>
EllipticSolver<Degree>::~EllipticSolver() = default;

template <int Degree>
auto EllipticSolver<Degree>::loadOf(const MeshFunction& source) const -> NodeValues {
    NodeValues load(system_->nodes.count());
    for (std::size_t triangle = 0; triangle < system_->mesh.triangles.size(); ++triangle) {
        const double area = TriangleFrame(system_->mesh.corners(triangle)).area;
        for (const auto& sample : Element<Degree>::samples()) {
            const double amount = sample.weight * area * source(triangle, sample.at);
            for (int node = 0; node < Element<Degree>::size; ++node) {
                load[system_->nodes.of(triangle)[node]] += amount * sample.weights[node];
            }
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
        for (const auto& sample : Element<Degree>::samples()) {
            const Point flux =
                slopes(triangle, sample.at) *
                (sample.weight * frame.area * system_->conductivity(triangle, sample.at));
            for (int node = 0; node < Element<Degree>::size; ++node) {
                load[system_->nodes.of(triangle)[node]] -=
                    dot(flux, frame.gradients[1] * sample.slopes[0][node] +
                                  frame.gradients[2] * sample.slopes[1][node]);
            }
        }
    }
}

template <int Degree>
auto EllipticSolver<Degree>::solve(NodeValues given, const NodeValues& load) const -> NodeValues {
    if (system_->unknownCount == 0) {
        return given;
    }
    const std::vector<int>& unknowns = system_->unknowns;
    Eigen::VectorXd right =
        -(system_->coupling * Eigen::VectorXd::Map(given.data(), std::ssize(given)));
    for (std::size_t node = 0; node < load.size(); ++node) {
        if (unknowns[node] >= 0) {
            right[unknowns[node]] += load[node];
        }
    }
    const Eigen::VectorXd solution = system_->factors.solve(right);
    for (std::size_t node = 0; node < given.size(); ++node) {
        given[node] += unknowns[node] >= 0 ? solution[unknowns[node]] : 0;
    }
    return given;
}

template class EllipticSolver<2>;
template class EllipticSolver<3>;

} // namespace thalweg
