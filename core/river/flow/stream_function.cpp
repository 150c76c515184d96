#include "flow/stream_function.h"

#include "base/easing.h"
#include "flow/bank_values.h"
#include "flow/crease_smoothing.h"
#include "flow/idw.h"
#include "flow/obstacle_pull.h"

namespace thalweg {
namespace {

Cubic::Weights atCubicNodes(const std::array<double, 3>& corners) {
    Cubic::Weights values;
    for (int node = 0; node < Cubic::nodeCount; ++node) {
        const Barycentric at = Cubic::node(node);
        values[node] = std::inner_product(at.begin(), at.end(), corners.begin(), 0.0);
    }
    return values;
}

/// Solves ∇·(k∇ψ) = 0 with k = depth^−power, which sends most water down the deepest line.
std::vector<double> solveHarmonic(const Bed& bed, const MeshNodes<3>& nodes,
                                  const NodeConstraints& constraints, const BankValues& values,
                                  double depthPower) {
    const auto power = static_cast<float>(-depthPower);
    const EllipticSolver<3> solver(bed.mesh, nodes, constraints.roles,
                                   [&](std::size_t triangle, const Barycentric& at) {
                                       return std::pow(bed.depthAt(triangle, at), power);
                                   });
    std::vector<double> load(nodes.count());
    for (const auto& [triangle, corners] : values.offsets) {
        solver.addOffsetLoad(triangle, atCubicNodes(corners), load);
    }
    if (!bed.seepage.empty()) {
        // The load makes the sum of ψ's flow and the seepage follow the deep line.
        solver.addSlopeLoad(
            [&](std::size_t triangle, const Barycentric& at) {
                return leftOf(bed.seepageAt(triangle, at));
            },
            load);
    }
    std::vector<double> stream = solver.solve(constraints.stream, load);
    if (values.offsets.empty()) {
        smoothCreases(bed, nodes, constraints.roles, stream);
    }
    return stream;
}

/// For each edge of a rim, how far ψ has risen at its four nodes. Whatever keeps the rim from
/// closing is spread over the new edges.
std::vector<std::array<double, 4>> risesAlong(const std::vector<MeshWindow::Edge>& rim,
                                              const StreamFunction& former) {
    std::vector<std::array<double, 4>> rises;
    double total = 0;
    for (const auto& [from, to, side, inflow] : rim) {
        std::array<double, 4>& rise = rises.emplace_back();
        const int corner = side % 3;
        const std::array nodes{corner, 3 + 2 * corner, 4 + 2 * corner, (corner + 1) % 3};
        for (int step = 1; step <= 3; ++step) {
            rise[step] = side < 0 ? -inflow * step / 3
                                  : former[side / 3][nodes[step]] - former[side / 3][corner];
        }
        total += rise.back();
    }
    const auto newCount = std::ranges::count(rim, -1, &MeshWindow::Edge::formerSide);
    for (std::size_t edge = 0; edge < rim.size(); ++edge) {
        for (int step = 1; step <= 3 && rim[edge].formerSide < 0; ++step) {
            rises[edge][step] -= total * step / static_cast<double>(3 * newCount);
        }
    }
    return rises;
}

/// A rim round a hole in the window has an unknown constant, as an island has.
NodeConstraints constraintsOf(const MeshWindow& window, const MeshNodes<3>& nodes,
                              const StreamFunction& former) {
    NodeConstraints constraints({}, nodes);
    int holeCount = 0;
    for (const auto& rim : window.rims) {
        Ring ring;
        for (const MeshWindow::Edge& edge : rim) {
            ring.push_back(window.mesh.vertices[edge.from]);
        }
        // A rim that touches an earlier one carries on from it.
        const auto met = std::ranges::find_if(rim, [&](const MeshWindow::Edge& edge) {
            return constraints.roles[edge.from] != freeNode;
        });
        const int ownRole = signedArea(ring) < 0 ? holeCount++ : givenNode;
        const int role = met == rim.end() ? ownRole : constraints.roles[met->from];
        double stream = met == rim.end() ? 0 : constraints.stream[met->from];
        const auto rises = risesAlong(rim, former);
        for (std::size_t count = 0; count < rim.size(); ++count) {
            const std::size_t edge = (met - rim.begin() + count) % rim.size();
            for (int step = 0; const int node : nodes.along(rim[edge].from, rim[edge].to)) {
                if (node >= 0) {
                    constraints.roles[node] = role;
                    constraints.stream[node] = stream + rises[edge][step];
                }
                ++step;
            }
            stream += rises[edge].back();
        }
    }
    return constraints;
}

/// The blend weight, which rises from 0 on an overlap's first section to 1 on its second. It is
/// constant on each obstacle, so that the blended ψ is constant there too.
class OverlapFade {
public:
    OverlapFade(const std::array<Segment, 2>& sections, const std::vector<Ring>& obstacles)
        : sections_(sections), pull_(obstacles) {
        for (const Ring& ring : obstacles) {
            const auto [behind, ahead] = distancesFrom(boundsOf(ring).centre());
            fractions_.push_back(behind / (behind + ahead));
        }
    }

    double at(Point point) const {
        const auto [behind, ahead] = distancesFrom(point);
        return smootherStep(ObstaclePull::pulled(
            behind / (behind + ahead), pull_.pullsAt(point, std::min(behind, ahead)), fractions_));
    }

private:
    std::array<double, 2> distancesFrom(Point point) const {
        return {sections_[0].distanceTo(point), sections_[1].distanceTo(point)};
    }

    std::array<Segment, 2> sections_;
    ObstaclePull pull_;
    std::vector<double> fractions_;
};

} // namespace

std::vector<StreamFunction> solveSubdomain(const Subdomain& subdomain,
                                           const FlowSettings& settings) {
    const MeshNodes<3> nodes(subdomain.bed.mesh);
    const BankValues values = bankValuesOf(subdomain);
    auto interpolated = settings.solver == Solver::Idw && !subdomain.isTerminalLake
                            ? interpolateBanks(subdomain.bed, nodes, values, settings)
                            : std::nullopt;
    const std::vector<double> stream =
        interpolated ? std::move(*interpolated)
                     : solveHarmonic(subdomain.bed, nodes, {values.banks, nodes}, values,
                                     settings.depthPower);
    std::vector<StreamFunction> cells(subdomain.firstTriangles.size() - 1);
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const std::size_t first = subdomain.firstTriangles[cell];
        cells[cell].resize(subdomain.firstTriangles[cell + 1] - first);
        for (std::size_t index = 0; index < cells[cell].size(); ++index) {
            const auto offset = values.offsets.find(first + index);
            const Cubic::Weights extra =
                offset == values.offsets.end() ? Cubic::Weights() : atCubicNodes(offset->second);
            const auto& local = nodes.of(first + index);
            for (int node = 0; node < Cubic::nodeCount; ++node) {
                cells[cell][index][node] = static_cast<float>(
                    stream[local[node]] - stream[local[0]] + extra[node] - extra[0]);
            }
        }
    }
    return cells;
}

StreamFunction solveWindow(const MeshWindow& window, const Bed& own, const StreamFunction& former,
                           const FlowSettings& settings) {
    const MeshNodes<3> nodes(own.mesh);
    const std::vector<double> stream =
        solveHarmonic(own, nodes, constraintsOf(window, nodes, former), {}, settings.depthPower);
    StreamFunction joined;
    joined.reserve(window.keptTriangles.size() + own.depths.size());
    for (const int triangle : window.keptTriangles) {
        joined.push_back(former[triangle]);
    }
    for (std::size_t triangle = 0; triangle < own.depths.size(); ++triangle) {
        const auto& local = nodes.of(triangle);
        std::ranges::transform(local, joined.emplace_back().begin(), [&](int node) {
            return static_cast<float>(stream[node] - stream[local[0]]);
        });
    }
    return joined;
}

StreamFunction blendOverlap(const TriangleMesh& mesh, const std::array<Segment, 2>& sections,
                            const std::vector<Ring>& obstacles, const StreamFunction& upstream,
                            const StreamFunction& downstream) {
    // The two results agree on the banks. Their difference is zero there, and is carried inwards
    // from corner to corner, since each triangle has had its own constant taken off.
    const auto change = [&](std::size_t triangle, int node) {
        return static_cast<double>(downstream[triangle][node]) - upstream[triangle][node];
    };
    std::vector<std::vector<std::pair<std::size_t, int>>> cornersAt(mesh.vertices.size());
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        for (int corner = 0; corner < 3; ++corner) {
            cornersAt[mesh.triangles[triangle][corner]].emplace_back(triangle, corner);
        }
    }
    const auto onBank = std::ranges::find(mesh.vertices, sections[0].start);
    if (onBank == mesh.vertices.end()) {
        return upstream;
    }
    std::vector<int> reached{static_cast<int>(onBank - mesh.vertices.begin())};
    std::vector<std::optional<double>> differences(mesh.vertices.size());
    differences[reached.front()] = 0;
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const auto& [triangle, corner] : cornersAt[reached[next]]) {
            for (int other = 0; other < 3; ++other) {
                if (const int vertex = mesh.triangles[triangle][other]; !differences[vertex]) {
                    differences[vertex] = *differences[reached[next]] + change(triangle, other) -
                                          change(triangle, corner);
                    reached.push_back(vertex);
                }
            }
        }
    }
    const OverlapFade fade(sections, obstacles);
    StreamFunction blended = upstream;
    for (std::size_t triangle = 0; triangle < blended.size(); ++triangle) {
        const std::array<Point, 3> corners = mesh.corners(triangle);
        const double base = differences[mesh.triangles[triangle][0]].value_or(0);
        for (int node = 0; node < Cubic::nodeCount; ++node) {
            const Point position = positionIn(corners, Cubic::node(node));
            blended[triangle][node] +=
                static_cast<float>(fade.at(position) * (base + change(triangle, node)));
        }
    }
    return blended;
}

} // namespace thalweg
