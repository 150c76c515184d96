#include "banks/subdivision.h"
#include "base/error.h"
#include "editing/brush.h"
#include "editing/operations.h"
#include "editing/reach_surgery.h"
#include "editing/shores.h"
#include "geometry/polyline.h"
#include "geometry/segment_index.h"

#include <algorithm>
#include <set>

namespace thalweg {
namespace {

constexpr double leastAreaSquareMetres = 0.25;

ShorePlace requireShore(const RiverNetwork& network, Point point) {
    if (const auto place = nearestShore(network, point, anchorRangeMetres)) {
        return *place;
    }
    throw Error("No lake or island has its shore within {:g} m of there.", anchorRangeMetres);
}

/// Throws if an edge that has moved crosses another, or a ring has left its place among the others.
void requireValid(const Polygon& polygon, const Polygon& before) {
    std::set<Point> unmoved;
    for (const Ring& ring : before) {
        unmoved.insert(ring.begin(), ring.end());
    }
    const SegmentIndex edges(edgesOf(polygon));
    for (const Segment& edge : edges.segments()) {
        if (unmoved.contains(edge.start) && unmoved.contains(edge.end)) {
            continue;
        }
        for (const int number : edges.touching(edge.bounds())) {
            const Segment& other = edges[number];
            if (other.start != edge.start && other.start != edge.end && other.end != edge.start &&
                crossingFraction(edge, other)) {
                throw Error("The banks would cross.");
            }
        }
    }
    for (std::size_t ring = 0; ring < polygon.size(); ++ring) {
        const double area = signedArea(polygon[ring]);
        if (ring < before.size() && area * signedArea(before[ring]) <= 0) {
            throw Error("The banks would cross.");
        }
        if (ring > 0 && !encloses(polygon.front(), polygon[ring].front())) {
            throw Error("That would leave an island outside its lake.");
        }
    }
}

void setPolygon(RiverNetwork& network, int index, Polygon polygon) {
    WaterArea area = *network.areas[index];
    requireValid(polygon, area.polygon);
    area.polygon = std::move(polygon);
    network.areas[index] = std::make_shared<const WaterArea>(std::move(area));
}

/// Halves the edges that are near a path until they are about `brushSpacing` long.
Ring refined(const Ring& ring, const Polyline& path, double radius) {
    Ring result;
    for (const Segment& edge : edgesOf({ring})) {
        appendHalved(result, edge, [&](const Segment& piece) {
            return piece.length() > 1.5 * brushSpacing(radius) &&
                   distanceToLine(path, piece.at(0.5)) < radius + piece.length() / 2;
        });
    }
    return result;
}

Ring dragged(Ring ring, Point from, Point shift, double radius) {
    const double perimeter = perimeterOf(ring);
    radius = std::min(radius, perimeter / 2);
    // A long pull stretches the shore, and needs more vertices to stay round.
    ring = refined(ring, {from}, radius);
    if (norm(shift) > radius / 2) {
        ring = refined(ring, {from}, radius / 2);
    }
    Polyline closed = ring;
    closed.push_back(ring.front());
    const MeasuredLine line(closed);
    const double centre = line.alongNearest(from);
    for (std::size_t index = 0; index < ring.size(); ++index) {
        const double apart = std::abs(std::remainder(line.distances()[index] - centre, perimeter));
        ring[index] += shift * smootherStep(1 - apart / radius);
    }
    return ring;
}

} // namespace

void perform(RiverNetwork& network, const DrawArea& edit) {
    Ring shore = edit.shore;
    shore.erase(std::unique(shore.begin(), shore.end()), shore.end());
    if (shore.size() < 3 || std::abs(signedArea(shore)) < leastAreaSquareMetres) {
        throw Error("The outline encloses no area. Give it three points or more.");
    }
    if (signedArea(shore) < 0) {
        std::ranges::reverse(shore);
    }
    requireValid({shore}, {});

    network.areas.push_back(std::make_shared<const WaterArea>(WaterArea{
        unusedAreaId(network), "", {shore}, edit.isIsland ? AreaKind::Island : AreaKind::Lake}));
}

void perform(RiverNetwork& network, const DeleteShore& edit) {
    const ShorePlace place = requireShore(network, edit.at);
    if (place.ring == 0) {
        network.areas.erase(network.areas.begin() + place.area);
        return;
    }
    WaterArea area = *network.areas[place.area];
    area.polygon.erase(area.polygon.begin() + place.ring);
    network.areas[place.area] = std::make_shared<const WaterArea>(std::move(area));
}

void perform(RiverNetwork& network, const DragShore& edit) {
    const ShorePlace place = requireShore(network, edit.from);
    const Point shift = edit.to - edit.from;
    Polygon polygon = network.areas[place.area]->polygon;
    if (edit.radius != 0) {
        requireWithin("radius", edit.radius, leastRadiusMetres, greatestRadiusMetres);
        polygon[place.ring] = dragged(polygon[place.ring], place.position, shift, edit.radius);
    }
    for (int ring = 0; ring < std::ssize(polygon) && edit.radius == 0; ++ring) {
        for (Point& point : polygon[ring]) {
            point += place.ring == 0 || place.ring == ring ? shift : Point();
        }
    }
    setPolygon(network, place.area, std::move(polygon));
}

void perform(RiverNetwork& network, const BrushShores& edit) {
    requireWithin("radius", edit.radius, leastRadiusMetres, greatestRadiusMetres);
    const Box range = boundsOf(edit.path).grown(edit.radius);
    for (int area = 0; area < std::ssize(network.areas); ++area) {
        if (!boundsOf(network.areas[area]->polygon.front()).touches(range)) {
            continue;
        }
        Polygon polygon = network.areas[area]->polygon;
        for (Ring& ring : polygon) {
            const Ring fine =
                boundsOf(ring).touches(range) ? refined(ring, edit.path, edit.radius) : Ring();
            if (Ring moved = brushed(fine, true, edit.path, edit.radius, edit.smooths);
                moved != fine) {
                ring = std::move(moved);
            }
        }
        if (polygon != network.areas[area]->polygon) {
            setPolygon(network, area, std::move(polygon));
        }
    }
}

} // namespace thalweg
