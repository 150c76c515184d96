#include "session/network_map.h"

#include "editing/curves.h"
#include "geometry/polyline.h"

namespace thalweg {

NetworkMap::NetworkMap(RiverNetwork network)
    : network_(std::move(network)), graph_(connect(network_)) {
    std::vector<Box> boxes;
    for (const auto& each : network_.reaches) {
        indices_.emplace(each->id, static_cast<int>(boxes.size()));
        boxes.push_back(boundsOf(each->points));
    }
    bounds_ = BoxIndex(boxes);
}

int NetworkMap::indexOf(int id) const {
    const auto found = indices_.find(id);
    return found == indices_.end() ? -1 : found->second;
}

std::vector<int> NetworkMap::reachesTouching(const Box& box) const {
    std::vector<int> found = bounds_.touching(box);
    std::erase_if(found, [&](int index) { return reach(index).toggles.isHidden; });
    return found;
}

template <typename PlacesOf>
std::optional<ReachHit> NetworkMap::nearest(Point point, double range, PlacesOf placesOf) const {
    std::optional<ReachHit> hit;
    for (const int index : reachesTouching(boxAround(point, range))) {
        for (const Point place : placesOf(reach(index))) {
            if (distance(place, point) < range) {
                range = distance(place, point);
                hit = {index, &reach(index), place};
            }
        }
    }
    return hit;
}

std::optional<ReachHit> NetworkMap::lineNear(Point point, double range) const {
    return nearest(point, range, [&](const Reach& each) {
        Polyline places;
        for (const Segment& segment : segmentsOf(each.points)) {
            places.push_back(segment.nearestPoint(point));
        }
        return places;
    });
}

std::optional<ReachHit> NetworkMap::endNear(Point point, double range) const {
    return nearest(point, range, [](const Reach& each) {
        return std::array{each.points.front(), each.points.back()};
    });
}

std::optional<ReachHit> NetworkMap::vertexNear(Point point, double range) const {
    return nearest(point, range, controlPointsOf);
}

const Junction& NetworkMap::junctionAt(const ReachHit& end) const {
    return end.position == end.reach->points.front() ? graph_.above(end.index)
                                                     : graph_.below(end.index);
}

} // namespace thalweg
