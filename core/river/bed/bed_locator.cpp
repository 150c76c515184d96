#include "bed/bed_locator.h"

#include "bed/cell_mesh.h"
#include "bed/seepage.h"

#include <numeric>

namespace thalweg {

bool BedLocator::holds(std::size_t triangle, Point point) const {
    const auto [first, second, third] = bed_.mesh.corners(triangle);
    return cross(second - first, point - first) >= 0 &&
           cross(third - second, point - second) >= 0 && cross(first - third, point - third) >= 0;
}

std::optional<std::size_t> BedLocator::findInRun(std::size_t run, Point point) const {
    const std::size_t end = bed_.runBounds[run].contains(point)
                                ? std::min((run + 1) * Bed::runLength, bed_.depths.size())
                                : 0;
    for (std::size_t triangle = run * Bed::runLength; triangle < end; ++triangle) {
        if (holds(triangle, point)) {
            return triangle;
        }
    }
    return std::nullopt;
}

BedLocator::Place BedLocator::placeIn(std::size_t triangle, Point point) const {
    const std::array<Point, 3> corners = bed_.mesh.corners(triangle);
    const TriangleFrame frame(corners);
    const double second = dot(frame.gradients[1], point - corners[0]);
    const double third = dot(frame.gradients[2], point - corners[0]);
    return {triangle, {1 - second - third, second, third}};
}

std::optional<BedLocator::Place> BedLocator::find(Point point) {
    const std::size_t runs = bed_.runBounds.size();
    if (runs > 0 && holds(last_, point)) {
        return placeIn(last_, point);
    }
    // Runs that are close in the list are close on the map, so the search starts at the last hit.
    for (std::size_t step = 0; step < runs; ++step) {
        const std::size_t run =
            last_ / Bed::runLength + (step % 2 == 0 ? step / 2 : runs - 1 - step / 2);
        if (const auto found = findInRun(run < runs ? run : run - runs, point)) {
            last_ = *found;
            return placeIn(last_, point);
        }
    }
    return std::nullopt;
}

BedLocator::Place BedLocator::nearest(Point point) {
    constexpr double outsideMetres = 0.5;
    if (const auto place = find(point)) {
        return *place;
    }
    Place best{last_, {1, 0, 0}};
    double deepest = -infinity;
    bed_.forTrianglesNear(boxAround(point, outsideMetres), [&](std::size_t triangle) {
        const Place place = placeIn(triangle, point);
        if (std::ranges::min(place.at) > deepest) {
            deepest = std::ranges::min(place.at);
            best = place;
        }
    });
    return best;
}

Bed resampledBed(TriangleMesh mesh, const Bed& bare) {
    Bed bed{std::move(mesh), bare.crossSection};
    bed.halfWidths.resize(bed.mesh.vertices.size(), 1);
    bed.depths.resize(bed.mesh.triangles.size());
    BedLocator locator(bare);
    for (std::size_t triangle = 0; triangle < bed.depths.size(); ++triangle) {
        const std::array<Point, 3> corners = bed.mesh.corners(triangle);
        for (int node = 0; node < Quadratic::nodeCount; ++node) {
            const auto [holder, at] = locator.nearest(positionIn(corners, Quadratic::node(node)));
            const auto weighted = [](const auto& weights, const auto& values) {
                return static_cast<float>(
                    std::inner_product(weights.begin(), weights.end(), values.begin(), 0.0));
            };
            bed.depths[triangle].bowl[node] =
                weighted(quadraticWeights(at[0], at[1], at[2]), bare.depths[holder].bowl);
            if (node < 3) {
                bed.depths[triangle].meanDepths[node] =
                    weighted(at, bare.depths[holder].meanDepths);
                bed.halfWidths[bed.mesh.triangles[triangle][node]] =
                    static_cast<float>(valueIn(bare.mesh.triangles[holder], bare.halfWidths, at));
            }
        }
    }
    bed.runBounds = runBoundsOf(bed.mesh);
    return bed;
}

Bed bedAmongObstacles(const Outline& outline, const Bed& bare) {
    Bed bed = resampledBed(meshOf(outline), bare);
    bed.seepage = seepageOver(bed, outline);
    return bed;
}

} // namespace thalweg
