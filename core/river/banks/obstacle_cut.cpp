#include "banks/obstacle_cut.h"

#include "banks/subdivision.h"
#include "geometry/overlay.h"

namespace thalweg {
namespace {

/// A slit of less than this fraction of the smaller radius would carry an absurd jet.
constexpr double slitFraction = 0.2;
constexpr double leastSquareMetres = 1e-3;
constexpr double pocketFraction = 0.05;
constexpr double onShoreMetres = 0.02;

/// Returns the obstacles' waterlines, and a plug for each slit between two of them.
std::vector<Polygon> solidShapes(const ObstacleSet& set) {
    std::vector<Polygon> shapes;
    for (const auto& first : set.all()) {
        shapes.push_back({first->waterline});
        for (const auto& second : set.touching(first->bounds.grown(slitFraction * first->radius))) {
            const double slit = slitFraction * std::min(first->radius, second->radius);
            const Segment gap = first->key < second->key
                                    ? gapBetween(first->waterline, second->waterline)
                                    : Segment();
            if (gap.length() > 0 && gap.length() < slit) {
                const Point along = unit(gap.vector()) * slit;
                const Point aside = leftOf(along);
                shapes.push_back({{gap.start - along - aside, gap.end + along - aside,
                                   gap.end + along + aside, gap.start - along + aside}});
            }
        }
    }
    return shapes;
}

/// Halves each edge that is longer than its distance from an obstacle, so that the flow in a gap by
/// the bank is resolved, and does not jump as the gap closes.
Polygon refinedNear(const Polygon& sheet, const ObstacleSet& obstacles,
                    const std::vector<Segment>& sections) {
    Polygon refined;
    for (const Ring& ring : sheet) {
        Ring& points = refined.emplace_back();
        for (const Segment& edge : edgesOf({ring})) {
            const bool isSection = isAmong(edge, sections);
            appendHalved(points, edge, [&](const Segment& piece) {
                return !isSection &&
                       std::ranges::any_of(
                           obstacles.touching(piece.bounds().grown(piece.length())),
                           [&](const auto& obstacle) {
                               const double gap =
                                   piece.distanceTo(obstacle->position) - obstacle->radius;
                               return piece.length() > std::max({gap, obstacle->radius / 2, 0.3});
                           });
            });
        }
    }
    return refined;
}

/// Most rocks touch nothing, and are holes as they stand. Only the others need an exact overlay.
std::vector<Polygon> without(const Polygon& sheet, const std::vector<Polygon>& solids) {
    std::vector<Box> boxes;
    std::ranges::transform(solids, std::back_inserter(boxes),
                           [](const Polygon& solid) { return boundsOf(solid.front()); });
    const BoxIndex others(boxes);
    const SegmentIndex shores(edgesOf(sheet));
    std::vector<Polygon> touching;
    std::vector<Ring> holes;
    for (std::size_t solid = 0; solid < solids.size(); ++solid) {
        const Box room = boxes[solid].grown(onShoreMetres);
        if (others.touching(room).size() > 1 || !shores.touching(room).empty()) {
            touching.push_back(solids[solid]);
        } else if (areaOf(solids[solid]) > leastSquareMetres) {
            Ring& hole = holes.emplace_back(solids[solid].front());
            if (signedArea(hole) > 0) {
                std::ranges::reverse(hole);
            }
            std::ranges::rotate(hole, std::ranges::min_element(hole));
        }
    }
    std::vector<Polygon> parts = touching.empty() ? std::vector<Polygon>(1, sheet)
                                                  : subtract(sheet, touching, leastSquareMetres);
    for (Polygon& part : parts) {
        const SegmentIndex edges(edgesOf(part));
        std::ranges::copy_if(holes, std::back_inserter(part),
                             [&](const Ring& hole) { return edges.encloses(hole.front()); });
        std::sort(part.begin() + 1, part.end());
    }
    return parts;
}

} // namespace

ObstacleCut::ObstacleCut(const std::vector<Polygon>& water, const Obstacles& obstacles,
                         const std::vector<Segment>& sections) {
    if (obstacles.empty()) {
        rest_ = water;
        return;
    }
    const ObstacleSet set(obstacles);
    const std::vector<Polygon> solids = solidShapes(set);
    std::vector<Segment> shores;
    for (const Polygon& sheet : water) {
        std::ranges::copy(edgesOf(sheet), std::back_inserter(shores));
        const double largestPocket = pocketFraction * areaOf(sheet);
        for (Polygon& part : without(refinedNear(sheet, set, sections), solids)) {
            const auto bounds = [&](const Segment& section) {
                return std::ranges::count(part.front(), section.start) > 0;
            };
            if (areaOf(part) > largestPocket || std::ranges::any_of(sections, bounds)) {
                rest_.push_back(std::move(part));
            }
        }
    }
    shores_ = SegmentIndex(std::move(shores));
}

bool ObstacleCut::isOnObstacle(const Segment& edge) const {
    return !shores_.segments().empty() && shores_.nearest(edge.at(0.5)).distance > onShoreMetres;
}

} // namespace thalweg
