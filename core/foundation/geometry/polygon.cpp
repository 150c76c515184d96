#include "geometry/polygon.h"

#include "geometry/box_index.h"

namespace thalweg {

double signedArea(const Ring& ring) {
    double twice = 0;
    for (std::size_t index = 2; index < ring.size(); ++index) {
        twice += cross(ring[index - 1] - ring[0], ring[index] - ring[0]);
    }
    return twice / 2;
}

double areaOf(const Polygon& polygon) {
    double area = std::abs(signedArea(polygon.front()));
    for (std::size_t hole = 1; hole < polygon.size(); ++hole) {
        area -= std::abs(signedArea(polygon[hole]));
    }
    return area;
}

double perimeterOf(const Ring& ring) {
    double length = 0;
    for (int index = 0; index < std::ssize(ring); ++index) {
        length += edgeOf(ring, index).length();
    }
    return length;
}

double distanceToRing(const Ring& ring, Point point) {
    double squared = infinity;
    Point previous = ring.back();
    for (const Point next : ring) {
        const Point offset =
            Segment{std::exchange(previous, next), next}.nearestPoint(point) - point;
        squared = std::min(squared, dot(offset, offset));
    }
    return std::sqrt(squared);
}

bool encloses(const Ring& ring, Point point) {
    int winding = 0;
    Point previous = ring.back();
    for (const Point next : ring) {
        const bool rises = next.y > point.y;
        if (rises != (previous.y > point.y) &&
            rises == (cross(next - previous, point - previous) > 0)) {
            winding += rises ? 1 : -1;
        }
        previous = next;
    }
    return winding != 0;
}

bool contains(const Polygon& polygon, Point point) {
    return encloses(polygon.front(), point) &&
           std::none_of(polygon.begin() + 1, polygon.end(),
                        [&](const Ring& hole) { return encloses(hole, point); });
}

std::vector<Segment> edgesOf(const Polygon& polygon) {
    std::vector<Segment> edges;
    for (const Ring& ring : polygon) {
        for (int index = 0; index < std::ssize(ring); ++index) {
            edges.push_back(edgeOf(ring, index));
        }
    }
    return edges;
}

std::vector<Polygon> nestRings(std::vector<Ring> rings) {
    const auto holes = std::stable_partition(rings.begin(), rings.end(),
                                             [](const Ring& ring) { return signedArea(ring) > 0; });
    std::vector<Polygon> polygons;
    std::vector<Box> boxes;
    std::vector<double> areas;
    for (auto outer = rings.begin(); outer != holes; ++outer) {
        boxes.push_back(boundsOf(*outer));
        areas.push_back(signedArea(*outer));
        polygons.emplace_back().push_back(std::move(*outer));
    }
    const BoxIndex index(boxes);
    for (auto hole = holes; hole != rings.end(); ++hole) {
        const Point probe = edgeOf(*hole, 0).at(0.5);
        std::vector<int> owners = index.touching({probe, probe});
        if (owners.size() > 1) {
            std::erase_if(owners, [&](int owner) { return !encloses(polygons[owner][0], probe); });
        }
        if (!owners.empty()) {
            const int owner = std::ranges::min(owners, {}, [&](int each) { return areas[each]; });
            polygons[owner].push_back(std::move(*hole));
        }
    }
    return polygons;
}

} // namespace thalweg
