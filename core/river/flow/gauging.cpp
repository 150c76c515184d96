#include "flow/gauging.h"

#include <numeric>

namespace thalweg {
namespace {

/// Sums `through(triangle, entry, exit)` over the triangles that a line crosses.
template <typename Through>
double sumAlong(const Bed& bed, const Segment& line, Through through) {
    // The line is nudged off any mesh edge along it, which two triangles would both count.
    const Point start = line.start + Point{1.1e-7, 0.7e-7};
    double discharge = 0;
    bed.forTrianglesNear(line.bounds().grown(1e-6), [&](std::size_t triangle) {
        const std::array<Point, 3> corners = bed.mesh.corners(triangle);
        const TriangleFrame frame(corners);
        Barycentric atStart{1, 0, 0};
        Barycentric change{};
        double enters = 0;
        double leaves = 1;
        for (int corner = 0; corner < 3; ++corner) {
            atStart[corner] += dot(frame.gradients[corner], start - corners[0]);
            change[corner] = dot(frame.gradients[corner], line.vector());
            if (change[corner] > 0) {
                enters = std::max(enters, -atStart[corner] / change[corner]);
            } else if (change[corner] < 0) {
                leaves = std::min(leaves, -atStart[corner] / change[corner]);
            } else if (atStart[corner] < 0) {
                return;
            }
        }
        const auto placeAt = [&](double fraction) {
            return Barycentric{atStart[0] + fraction * change[0], atStart[1] + fraction * change[1],
                               atStart[2] + fraction * change[2]};
        };
        discharge += enters < leaves ? through(triangle, placeAt(enters), placeAt(leaves)) : 0;
    });
    return discharge;
}

} // namespace

double dischargeAcross(const Bed& bed, const StreamFunction& stream, const Segment& line) {
    const auto streamAt = [&](std::size_t triangle, const Barycentric& at) {
        const Cubic::Weights weights = Cubic::weightsAt(at);
        return std::inner_product(weights.begin(), weights.end(), stream[triangle].begin(), 0.0);
    };
    return seepageAcross(bed, line) +
           sumAlong(bed, line, [&](std::size_t triangle, const auto& entry, const auto& exit) {
               return streamAt(triangle, entry) - streamAt(triangle, exit);
           });
}

double seepageAcross(const Bed& bed, const Segment& line) {
    return sumAlong(bed, line, [&](std::size_t triangle, const auto& entry, const auto& exit) {
        const std::array<Point, 3> corners = bed.mesh.corners(triangle);
        // The flux across a straight line is constant within a triangle.
        return cross(positionIn(corners, exit) - positionIn(corners, entry),
                     bed.seepageAt(triangle, entry));
    });
}

} // namespace thalweg
