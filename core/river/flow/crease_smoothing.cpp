#include "flow/crease_smoothing.h"

namespace thalweg {
namespace {

std::vector<Point> meanGradients(const Bed& bed, const MeshNodes<3>& nodes,
                                 const std::vector<double>& values) {
    const TriangleMesh& mesh = bed.mesh;
    const std::array slopes{Cubic::slopesAt(Cubic::node(0)), Cubic::slopesAt(Cubic::node(1)),
                            Cubic::slopesAt(Cubic::node(2))};
    std::vector<Point> gradients(mesh.vertices.size());
    std::vector<double> areas(mesh.vertices.size(), 1e-300);
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const TriangleFrame frame(mesh.corners(triangle));
        Cubic::Weights local;
        std::ranges::transform(nodes.of(triangle), local.begin(),
                               [&](int node) { return values[node]; });
        for (int corner = 0; corner < 3; ++corner) {
            gradients[mesh.triangles[triangle][corner]] +=
                (frame.gradientOf(local, slopes[corner]) +
                 leftOf(bed.seepageAt(triangle, Cubic::node(corner)))) *
                frame.area;
            areas[mesh.triangles[triangle][corner]] += frame.area;
        }
    }
    std::ranges::transform(gradients, areas, gradients.begin(), std::divides());
    return gradients;
}

} // namespace

void smoothCreases(const Bed& bed, const MeshNodes<3>& nodes, const std::vector<int>& roles,
                   std::vector<double>& values) {
    const TriangleMesh& mesh = bed.mesh;
    const std::vector<Point> gradients = meanGradients(bed, nodes, values);
    const std::vector<double> before = values;
    // Hermite's cubic, a third of the way from one vertex to the other.
    const auto nearEnd = [&](int near, int far, double seepageRise) {
        const Point edge = mesh.vertices[far] - mesh.vertices[near];
        return (20 * before[near] + 7 * before[far] +
                dot(gradients[near] * 4 - gradients[far] * 2, edge) - 2 * seepageRise) /
               27;
    };
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const auto& local = nodes.of(triangle);
        for (int step = 0; step < 6; ++step) {
            const int from = local[step / 2];
            const int to = local[(step / 2 + 1) % 3];
            // Along a side, a stream function rises by what flows across it to the right.
            const double rise = bed.seepage.empty() ? 0 : bed.seepage[triangle][step / 2];
            if (const int node = local[3 + step]; roles[node] == freeNode) {
                values[node] = step % 2 == 0 ? nearEnd(from, to, rise) : nearEnd(to, from, -rise);
                // A quarter of each change keeps the centre on any quadratic through the nodes.
                values[local.back()] += (values[node] - before[node]) / 4;
            }
        }
    }
}

} // namespace thalweg
