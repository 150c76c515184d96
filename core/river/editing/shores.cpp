#include "editing/shores.h"
#include "editing/anchor.h"

namespace thalweg {

std::optional<ShorePlace> nearestShore(const RiverNetwork& network, Point point, double range) {
    std::optional<ShorePlace> nearest;
    const Box near = boxAround(point, range);
    for (int area = 0; area < std::ssize(network.areas); ++area) {
        const Polygon& polygon = network.areas[area]->polygon;
        for (int ring = 0; ring < std::ssize(polygon); ++ring) {
            for (int index = 0; index < std::ssize(polygon[ring]); ++index) {
                if (const Segment edge = edgeOf(polygon[ring], index);
                    edge.bounds().touches(near) && edge.distanceTo(point) < range) {
                    nearest = {area, ring, edge.nearestPoint(point)};
                    range = edge.distanceTo(point);
                }
            }
        }
    }
    return nearest;
}

int lakeNear(const RiverNetwork& network, Point point, double range) {
    int nearest = -1;
    for (int index = 0; index < std::ssize(network.areas); ++index) {
        const WaterArea& area = *network.areas[index];
        if (area.kind == AreaKind::River || area.kind == AreaKind::Island ||
            !boundsOf(area.polygon.front()).grown(range).contains(point)) {
            continue;
        }
        const double apart =
            contains(area.polygon, point) ? 0 : distanceToRing(area.polygon.front(), point);
        if (apart <= range) {
            nearest = index;
            range = apart;
        }
    }
    return nearest;
}

int areaAt(const RiverNetwork& network, Point point) {
    constexpr double onShoreMetres = 1e-3;
    const auto shore = nearestShore(network, point, anchorRangeMetres);
    const WaterArea* holder = waterAreaAt(network, point);
    if (shore && (holder == nullptr || distance(shore->position, point) < onShoreMetres)) {
        return shore->area;
    }
    if (holder == nullptr) {
        throw Error("No lake or island lies within {:g} m of there.", anchorRangeMetres);
    }
    return static_cast<int>(std::ranges::find(network.areas, holder->id, &WaterArea::id) -
                            network.areas.begin());
}

Point shorePointOf(const RiverNetwork& network, const WaterArea& area) {
    constexpr std::size_t tries = 8;
    const Ring& ring = area.polygon.front();
    for (std::size_t attempt = 0; attempt < tries; ++attempt) {
        const Point point = ring[attempt * ring.size() / tries];
        if (network.areas[areaAt(network, point)]->id == area.id) {
            return point;
        }
    }
    return ring.front();
}

} // namespace thalweg
