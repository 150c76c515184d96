#include "network/loose_ends.h"

#include "geometry/polyline.h"

#include <set>

namespace thalweg {
namespace {

constexpr double mouthRangeMetres = 100;
/// Springs and ditches often begin near other water, so a source must be nearer to count.
constexpr double sourceRangeMetres = 30;
constexpr double rangeWidths = 3;
/// An end points at what lies within 45° of its heading.
constexpr double leastCosine = 0.7;
constexpr double headingSpanMetres = 20;

Point headingAtTip(const Polyline& points, bool isStart) {
    const auto vertex = [&](std::size_t fromTip) {
        return points[isStart ? fromTip : points.size() - 1 - fromTip];
    };
    std::size_t behind = 1;
    while (behind + 1 < points.size() && distance(vertex(behind), vertex(0)) < headingSpanMetres) {
        ++behind;
    }
    return unit(vertex(0) - vertex(behind));
}

} // namespace

LooseEndFinder::LooseEndFinder(const RiverNetwork& network, const ReachGraph& graph)
    : network_(network), graph_(graph) {
    std::vector<Box> boxes(network.reaches.size());
    std::ranges::transform(network.reaches, boxes.begin(),
                           [](const auto& reach) { return boundsOf(reach->points); });
    bounds_ = BoxIndex(boxes);
}

bool LooseEndFinder::leadsTo(int from, int to) const {
    std::set<int> reached{from};
    for (std::vector<int> front{from}; !front.empty() && !reached.contains(to);) {
        const int junction = front.back();
        front.pop_back();
        for (const int reach : graph_.junctions[junction].outflows) {
            if (reached.insert(graph_.ends[reach]).second) {
                front.push_back(graph_.ends[reach]);
            }
        }
    }
    return reached.contains(to);
}

std::optional<RiverAhead> LooseEndFinder::riverAhead(int junction) const {
    const Junction& end = graph_.junctions[junction];
    if (end.degree() != 1) {
        return std::nullopt;
    }
    const bool isSource = end.inflows.empty();
    const int own = isSource ? end.outflows.front() : end.inflows.front();
    const Reach& line = *network_.reaches[own];
    const Point heading = headingAtTip(line.points, isSource);
    double nearest = std::max(isSource ? sourceRangeMetres : mouthRangeMetres,
                              rangeWidths * line.width.value_or(0));
    const Segment ray{end.position, end.position + heading * nearest};
    std::optional<RiverAhead> found;
    for (const int other : bounds_.touching(boxAround(end.position, nearest))) {
        const Polyline& points = network_.reaches[other]->points;
        for (std::size_t vertex = 1; other != own && vertex < points.size(); ++vertex) {
            const Segment segment{points[vertex - 1], points[vertex]};
            Point point = segment.nearestPoint(end.position);
            if (distance(point, end.position) >= nearest) {
                continue;
            }
            if (dot(heading, unit(point - end.position)) < leastCosine) {
                point = ray.at(crossingFraction(ray, segment).value_or(1));
            }
            if (distance(point, end.position) < 0.999 * nearest) {
                nearest = distance(point, end.position);
                found = {other, point};
            }
        }
    }
    if (!found || waterAreaAt(network_, end.position) != nullptr) {
        return std::nullopt;
    }
    // Two mouths side by side, or two springs, are not one river.
    const Junction& twin = isSource ? graph_.above(found->reach) : graph_.below(found->reach);
    const bool makesCircle = isSource ? leadsTo(junction, graph_.starts[found->reach])
                                      : leadsTo(graph_.ends[found->reach], junction);
    return makesCircle || (twin.degree() == 1 && twin.position == found->point) ? std::nullopt
                                                                                : found;
}

} // namespace thalweg
