#include "editing/anchor.h"

#include "base/error.h"
#include "geometry/polyline.h"

#include <algorithm>

namespace thalweg {
namespace {

constexpr double exactMetres = 1e-6;
constexpr double leastAlignment = 0.4;
constexpr double greatestLengthRatio = 3;

int reachOf(const RiverNetwork& network, const Anchor& anchor) {
    const auto same = std::ranges::find(network.reaches, anchor.reach, &Reach::id);
    if (same != network.reaches.end() &&
        distanceToLine((*same)->points, anchor.point) < exactMetres) {
        return static_cast<int>(same - network.reaches.begin());
    }
    // The probe lies just inside the reach, since several reaches share a junction.
    const double inwards = anchor.along <= 0 ? 1 : anchor.along >= anchor.length ? -1 : 0;
    const Point probe = anchor.point + anchor.heading * (inwards * std::min(anchor.length / 2,
                                                                            anchorRangeMetres / 3));
    const Box range = boxAround(probe, anchorRangeMetres);
    int nearest = -1;
    double nearestDistance = anchorRangeMetres;
    for (int reach = 0; reach < std::ssize(network.reaches); ++reach) {
        const Polyline& points = network.reaches[reach]->points;
        for (std::size_t end = 1; end < points.size(); ++end) {
            const Segment segment{points[end - 1], points[end]};
            if (segment.bounds().touches(range) && segment.distanceTo(probe) < nearestDistance &&
                std::abs(dot(unit(segment.vector()), anchor.heading)) >= leastAlignment) {
                nearest = reach;
                nearestDistance = segment.distanceTo(probe);
            }
        }
    }
    if (nearest < 0) {
        throw Error("No river runs within {:g} m of there.", anchorRangeMetres);
    }
    return nearest;
}

} // namespace

Anchor anchorAt(const Reach& reach, double along) {
    const MeasuredLine line(reach.points);
    return {reach.id, line.pointAt(along), line.directionAt(along), along, line.length()};
}

Anchor anchorNear(const Reach& reach, Point point) {
    return anchorAt(reach, MeasuredLine(reach.points).alongNearest(point));
}

Anchor anchorOf(const Reach& reach) {
    return anchorAt(reach, lengthOf(reach.points) / 2);
}

Anchor anchorNearest(const RiverNetwork& network, Point point) {
    const auto apart = [&](const auto& reach) {
        return distanceToLine(reach->points, point);
    };
    const auto nearest = std::ranges::min_element(network.reaches, {}, apart);
    if (nearest == network.reaches.end() || apart(*nearest) > anchorRangeMetres) {
        throw Error("No river runs within {:g} m of x {}, y {}. Give a point on one, in the "
                    "project's CRS.",
                    anchorRangeMetres, point.x, point.y);
    }
    return anchorNear(**nearest, point);
}

ReachPlace locate(const RiverNetwork& network, const Anchor& anchor) {
    const int reach = reachOf(network, anchor);
    const MeasuredLine line(network.reaches[reach]->points);
    if (line.length() == anchor.length && line.pointAt(anchor.along) == anchor.point) {
        return {reach, anchor.along};
    }
    double along = line.alongNearest(anchor.point);
    const bool isReversed = dot(line.directionAt(along), anchor.heading) < 0;
    if (anchor.along <= 0 || anchor.along >= anchor.length) {
        const double end = (anchor.along <= 0) == isReversed ? line.length() : 0;
        const double beyond = anchor.along - std::clamp(anchor.along, 0.0, anchor.length);
        along = (std::abs(end - along) < anchorRangeMetres ? end : along) +
                (isReversed ? -beyond : beyond);
    }
    return {reach, along, isReversed};
}

ReachPlace locateWhole(const RiverNetwork& network, const Anchor& anchor) {
    const ReachPlace place = locate(network, anchor);
    const double length = lengthOf(network.reaches[place.reach]->points);
    if (length > greatestLengthRatio * anchor.length ||
        anchor.length > greatestLengthRatio * length) {
        throw Error("The reach there is {:.0f} m long, and the one that was edited was {:.0f} m.",
                    length, anchor.length);
    }
    return place;
}

std::set<int> locateAllWhole(const RiverNetwork& network, const std::vector<Anchor>& anchors) {
    std::set<int> reaches;
    for (const Anchor& anchor : anchors) {
        reaches.insert(locateWhole(network, anchor).reach);
    }
    return reaches;
}

} // namespace thalweg
