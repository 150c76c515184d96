#include "editing/shores.h"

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

} // namespace thalweg
