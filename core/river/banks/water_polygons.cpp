#include "banks/water_polygons.h"

namespace thalweg {

void WaterPolygons::add(const Outline& outline) {
    for (const OutlineRing& ring : outline.rings) {
        const auto isSection = [&](int index) {
            return around(ring.vertices, index).kind == EdgeKind::Section;
        };
        bool isCut = false;
        for (int first = 0; first < std::ssize(ring.vertices); ++first) {
            if (isSection(first) || !isSection(first - 1)) {
                continue;
            }
            isCut = true;
            Polyline shore{ring.vertices[first].position};
            for (int index = first; !isSection(index); ++index) {
                shore.push_back(around(ring.vertices, index + 1).position);
            }
            shoresByStart_.emplace(ring.vertices[first].position, std::move(shore));
        }
        if (!isCut) {
            rings_.push_back(ring.points());
        }
    }
}

std::vector<Polygon> WaterPolygons::finish() && {
    while (!shoresByStart_.empty()) {
        Ring& ring = rings_.emplace_back();
        for (auto next = shoresByStart_.begin(); next != shoresByStart_.end();) {
            const Polyline shore = std::move(shoresByStart_.extract(next).mapped());
            ring.insert(ring.end(), shore.begin(), shore.end() - 1);
            next = shoresByStart_.find(shore.back());
        }
    }
    return nestRings(std::move(rings_));
}

} // namespace thalweg
