// Distance to the bank has a crease down the middle of every channel, and more at confluences, so
// the bed comes from a Poisson problem instead: ∇²b = −2/a², with b = 0 on the banks, gives the
// bowl b = 1 − y² across a straight channel of half-width a. If a is wrong there, it is wrong by
// the factor √(b + a²|∇b|²/4) at every point; so correcting by that factor, and solving again,
// finds a smooth half-width for any shape.

#include "bed/bed.h"

#include "base/memory.h"
#include "bed/cell_mesh.h"
#include "bed/seepage.h"
#include "fem/elliptic_solver.h"
#include "network/hydraulic_geometry.h"

namespace thalweg {
namespace {

constexpr double deepestLakeMetres = 30;
constexpr int smoothingPasses = 2;
constexpr int mostCorrections = 4;
constexpr double settledError = 0.05;

/// The values that are given at the nodes on banks and sections.
struct BoundaryValues {
    explicit BoundaryValues(int count)
        : roles(count, freeNode),
          firstBowl(count),
          bowl(count),
          depth(count),
          logDeepening(count),
          halfWidths(count) {}

    std::vector<int> roles;
    std::vector<double> firstBowl; ///< The first guess, with a half-width of 1 m everywhere.
    std::vector<double> bowl;
    std::vector<double> depth;
    std::vector<double> logDeepening;
    std::vector<double> halfWidths; ///< Only on sections; 0 elsewhere.
    double leastDepth = infinity;
};

void setEdge(BoundaryValues& values, const std::array<int, 3>& nodes, const OutlineVertex& from,
             const OutlineVertex& to, const Outline& outline) {
    for (int step = 0; step < 3; ++step) {
        const int node = nodes[step];
        if (node < 0) {
            continue;
        }
        const double fraction = step / 2.0;
        values.roles[node] = givenNode;
        values.depth[node] = mix(from.depth, to.depth, fraction);
        values.leastDepth = std::min(values.leastDepth, values.depth[node]);
        values.logDeepening[node] =
            mix(std::log(from.deepensBeyond), std::log(to.deepensBeyond), fraction);
        if (from.kind == EdgeKind::Section) {
            const Segment& section = outline.sections[from.section];
            const double across =
                section.nearestFraction(mix(from.position, to.position, fraction));
            values.halfWidths[node] = section.length() / 2;
            values.bowl[node] = 4 * across * (1 - across);
            values.firstBowl[node] = values.bowl[node] * std::pow(values.halfWidths[node], 2);
        }
    }
}

BoundaryValues boundaryValues(const Outline& outline, const MeshNodes<2>& nodes) {
    BoundaryValues values(nodes.count());
    outline.forEachEdge(
        [&](const OutlineVertex& vertex, const OutlineVertex& next, int from, int to) {
            if (vertex.kind != EdgeKind::Open) {
                setEdge(values, nodes.along(from, to), vertex, next, outline);
            }
        });
    return values;
}

/// Gives each vertex the mean of a value over the triangles round it.
template <typename OfTriangle>
std::vector<double> meanAtVertices(const TriangleMesh& mesh, OfTriangle ofTriangle) {
    std::vector<double> sums(mesh.vertices.size());
    std::vector<double> weights(mesh.vertices.size(), 1e-300);
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const double value = ofTriangle(triangle);
        const double weight = std::sqrt(std::max(0.0, TriangleFrame(mesh.corners(triangle)).area));
        for (const int vertex : mesh.triangles[triangle]) {
            sums[vertex] += weight * value;
            weights[vertex] += weight;
        }
    }
    std::ranges::transform(sums, weights, sums.begin(), std::divides());
    return sums;
}

/// At each vertex, the logarithm of the factor by which the half-width should change.
std::vector<double> correctionsFor(const TriangleMesh& mesh, const MeshNodes<2>& nodes,
                                   const std::vector<double>& halfWidths,
                                   const std::vector<double>& bowl) {
    const Barycentric centre{1.0 / 3, 1.0 / 3, 1.0 / 3};
    const auto weights = Quadratic::weightsAt(centre);
    const auto slopes = Quadratic::slopesAt(centre);
    std::vector<double> logs = meanAtVertices(mesh, [&](std::size_t triangle) {
        const TriangleFrame frame(mesh.corners(triangle));
        Quadratic::Weights local;
        std::ranges::transform(nodes.of(triangle), local.begin(),
                               [&](int node) { return bowl[node]; });
        const double value = std::inner_product(local.begin(), local.end(), weights.begin(), 0.0);
        const Point gradient = frame.gradientOf(local, slopes);
        const double squared = std::pow(valueIn(mesh.triangles[triangle], halfWidths, centre), 2);
        // No half-width is much less than the triangles that must resolve it.
        const double least = 0.1 * frame.area / squared + 1e-12;
        return std::log(std::max(value + squared * dot(gradient, gradient) / 4, least)) / 2;
    });
    for (int pass = 0; pass < smoothingPasses; ++pass) {
        logs = meanAtVertices(mesh, [&](std::size_t triangle) {
            const auto [first, second, third] = mesh.triangles[triangle];
            return (logs[first] + logs[second] + logs[third]) / 3;
        });
    }
    return logs;
}

/// Sets the bed's half-widths, and returns the bowl at each node.
std::vector<double> solveBowl(Bed& bed, const MeshNodes<2>& nodes, const EllipticSolver<2>& solver,
                              const BoundaryValues& boundary) {
    std::vector<double> halfWidths(bed.mesh.vertices.size(), 1);
    const auto curvature = [&](std::size_t triangle, const Barycentric& at) {
        const double halfWidth = valueIn(bed.mesh.triangles[triangle], halfWidths, at);
        return 2 / (halfWidth * halfWidth);
    };
    std::vector<double> bowl = solver.solve(boundary.firstBowl, solver.loadOf(curvature));
    for (int round = 0; round < mostCorrections; ++round) {
        const std::vector<double> corrections = correctionsFor(bed.mesh, nodes, halfWidths, bowl);
        if (round > 0 &&
            std::ranges::all_of(corrections, [](double each) { return each > -settledError; })) {
            break;
        }
        // Later rounds clear the bar that wide water leaves in the mouth of a narrow channel. They
        // only shrink: beside a point of land the factor stays above 1 for ever.
        for (std::size_t vertex = 0; vertex < corrections.size(); ++vertex) {
            const double onSection = boundary.halfWidths[vertex];
            const double factor =
                std::exp(round == 0 ? corrections[vertex] : std::min(corrections[vertex], 0.0));
            halfWidths[vertex] = onSection > 0 ? onSection : halfWidths[vertex] * factor;
        }
        if (round == 0) {
            bed.halfWidths.assign(halfWidths.begin(), halfWidths.end());
        }
        bowl = solver.solve(boundary.bowl, solver.loadOf(curvature));
    }
    return bowl;
}

float deepened(double depth, double deepensBeyond, double width) {
    // A smooth maximum of 1 and the ratio, so that the bed has no crease where a lake begins.
    constexpr double sharpness = 8;
    const double factor =
        std::pow(1 + std::pow(width / deepensBeyond, sharpness), depthPowerOfWidth / sharpness);
    return static_cast<float>(std::min(depth * factor, std::max(depth, deepestLakeMetres)));
}

} // namespace

std::vector<Box> runBoundsOf(const TriangleMesh& mesh) {
    std::vector<Box> bounds((mesh.triangles.size() + Bed::runLength - 1) / Bed::runLength);
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        bounds[triangle / Bed::runLength].add(boundsOf(mesh.corners(triangle)));
    }
    return bounds;
}

float Bed::depthAt(std::size_t triangle, const Barycentric& at) const {
    const TriangleDepth& depth = depths[triangle];
    const auto weights = quadraticWeights(at[0], at[1], at[2]);
    const double bowl = std::inner_product(weights.begin(), weights.end(), depth.bowl.begin(), 0.0);
    const double mean = std::inner_product(at.begin(), at.end(), depth.meanDepths.begin(), 0.0);
    return static_cast<float>(mean) * crossSection.depthAt(static_cast<float>(bowl));
}

Point Bed::seepageAt(std::size_t triangle, const Barycentric& at) const {
    return seepage.empty() ? Point() : fluxIn(mesh.corners(triangle), seepage[triangle], at);
}

std::size_t Bed::bytes() const {
    return bytesOf(mesh.vertices, mesh.triangles, depths, halfWidths, seepage, runBounds);
}

Bed shapeBed(const Outline& outline, const CrossSection& crossSection) {
    Bed bed{meshOf(outline), crossSection};
    const MeshNodes<2> nodes(bed.mesh);
    const BoundaryValues boundary = boundaryValues(outline, nodes);
    const EllipticSolver<2> solver(bed.mesh, nodes, boundary.roles);

    const std::vector<double> bowl = solveBowl(bed, nodes, solver, boundary);
    const std::vector<double> depth = solver.solve(boundary.depth);
    const std::vector<double> logDeepening = solver.solve(boundary.logDeepening);
    std::vector<float> meanDepths(bed.mesh.vertices.size());
    for (std::size_t vertex = 0; vertex < meanDepths.size(); ++vertex) {
        meanDepths[vertex] = deepened(std::max(depth[vertex], boundary.leastDepth),
                                      std::exp(logDeepening[vertex]), 2 * bed.halfWidths[vertex]);
    }
    bed.depths.resize(bed.mesh.triangles.size());
    for (std::size_t triangle = 0; triangle < bed.depths.size(); ++triangle) {
        std::ranges::transform(nodes.of(triangle), bed.depths[triangle].bowl.begin(),
                               [&](int node) { return static_cast<float>(bowl[node]); });
        std::ranges::transform(bed.mesh.triangles[triangle],
                               bed.depths[triangle].meanDepths.begin(),
                               [&](int vertex) { return meanDepths[vertex]; });
    }
    bed.runBounds = runBoundsOf(bed.mesh);
    bed.seepage = seepageOver(bed, outline);
    return bed;
}

} // namespace thalweg
