#include "repair/strays.h"

#include "geometry/stretches.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

/// A line that goes more than this many local widths from the water is another channel.
constexpr double farthestStrayWidths = 1;
constexpr double longestDetour = 3;
constexpr double leastFractionInside = 0.3;

double fractionInside(const Polyline& points, const Sheet& sheet) {
    const MeasuredLine line(points);
    double inside = 0;
    for (const Stretch& stretch : stretchesOf(line, sheet.edges, true)) {
        inside += stretch.to - stretch.from;
    }
    return inside / line.length();
}

const Skeleton::Node& nodeNear(const Sheet& sheet, Point point) {
    return sheet.skeleton.nodes()[sheet.skeleton.nodeAt(point)];
}

/// Returns a path through the water to replace a stray stretch, and the slightly longer stretch
/// that it replaces, so that it leaves and rejoins the line gently.
std::optional<std::pair<Stretch, Polyline>> rerouted(const MeasuredLine& line, Stretch stretch,
                                                     const Sheet& sheet) {
    const double width = nodeNear(sheet, line.pointAt(stretch.from)).radius +
                         nodeNear(sheet, line.pointAt(stretch.to)).radius;
    constexpr int probes = 16;
    for (int probe = 1; probe < probes; ++probe) {
        const Point point =
            line.pointAt(mix(stretch.from, stretch.to, static_cast<double>(probe) / probes));
        if (sheet.edges.nearest(point).distance > farthestStrayWidths * width) {
            return std::nullopt;
        }
    }
    const int goal = sheet.skeleton.nodeAt(line.pointAt(stretch.from));
    const auto ways = sheet.skeleton.search({sheet.skeleton.nodeAt(line.pointAt(stretch.to))},
                                            [&](int node) { return node == goal; });
    const Polyline way = sheet.skeleton.lineThrough(ways.from(goal));
    const double length = stretch.to - stretch.from;
    const double jump = distance(way.front(), line.pointAt(stretch.from)) +
                        distance(way.back(), line.pointAt(stretch.to));
    // In a lake the axis is far from any shore, and no better a line than the one there is.
    if (ways.goal < 0 || lengthOf(way) > longestDetour * length + 2 * width ||
        (!sheet.isRiver && jump > 2 * length)) {
        return std::nullopt;
    }
    return std::pair(Stretch{stretch.from - width, stretch.to + width}, way);
}

void rerouteStrays(Reach& reach, const Sheet& sheet, Problems& problems) {
    const MeasuredLine line(reach.points);
    Polyline points{reach.points.front()};
    double done = 0;
    for (const Stretch& stretch : stretchesOf(line, sheet.edges, false)) {
        const auto way = stretch.from > 0 && stretch.to < line.length()
                             ? rerouted(line, stretch, sheet)
                             : std::nullopt;
        if (!way) {
            continue;
        }
        if (way->first.from > done) {
            std::ranges::copy(line.between(done, way->first.from), std::back_inserter(points));
        }
        std::ranges::copy(way->second, std::back_inserter(points));
        done = std::min(way->first.to, line.length());
        problems.push_back({"stray-line",
                            fmt::format("Brought {:.3g} m of {} back inside its banks.",
                                        stretch.to - stretch.from, describe(reach)),
                            line.pointAt((stretch.from + stretch.to) / 2), true});
    }
    std::ranges::copy(line.between(done, line.length()), std::back_inserter(points));
    points.erase(std::unique(points.begin(), points.end()), points.end());
    reach.points = std::move(points);
}

void moveStrayJunction(std::vector<Reach>& reaches, const Junction& junction,
                       const std::vector<int>& own, const Sheet& sheet, Problems& problems) {
    const auto isOwn = [&](int reach) {
        return std::ranges::binary_search(own, reach);
    };
    if (std::ranges::count_if(junction.inflows, isOwn) +
                std::ranges::count_if(junction.outflows, isOwn) <
            2 ||
        sheet.edges.encloses(junction.position)) {
        return;
    }
    const Skeleton::Node& node = nodeNear(sheet, junction.position);
    const double apart = sheet.edges.nearest(junction.position).distance;
    if (apart > 2 * farthestStrayWidths * node.radius) {
        return;
    }
    for (const int reach : junction.inflows) {
        reaches[reach].points.back() = node.position;
    }
    for (const int reach : junction.outflows) {
        reaches[reach].points.front() = node.position;
    }
    problems.push_back({"stray-line",
                        fmt::format("Moved a junction that was {:.3g} m outside its banks.", apart),
                        node.position, true});
}

} // namespace

void bringStraysIn(std::vector<Reach>& reaches, const ReachGraph& graph, const Sheet& sheet,
                   Problems& problems) {
    std::vector<int> own;
    std::vector<int> junctions;
    for (const int reach : sheet.reaches) {
        if (!reaches[reach].culvert &&
            fractionInside(reaches[reach].points, sheet) > leastFractionInside) {
            own.push_back(reach);
            junctions.insert(junctions.end(), {graph.starts[reach], graph.ends[reach]});
        }
    }
    std::ranges::sort(junctions);
    junctions.erase(std::unique(junctions.begin(), junctions.end()), junctions.end());
    if (sheet.isRiver) {
        for (const int junction : junctions) {
            moveStrayJunction(reaches, graph.junctions[junction], own, sheet, problems);
        }
    }
    for (const int reach : own) {
        rerouteStrays(reaches[reach], sheet, problems);
    }
}

void measureWidths(std::vector<Reach>& reaches, const Sheet& sheet) {
    constexpr double leastFraction = 0.5;
    constexpr double leastLengthWidths = 2;
    for (const int index : sheet.reaches) {
        Reach& reach = reaches[index];
        std::vector<int> nodes;
        for (const Segment& segment : segmentsOf(reach.points)) {
            std::ranges::copy(sheet.skeleton.nodesAlong(segment), std::back_inserter(nodes));
        }
        if (reach.width || nodes.empty()) {
            continue;
        }
        // The end of a creek crosses the river's water, but does not run along it.
        const double width = sheet.skeleton.widthAlong(nodes);
        const double fraction = fractionInside(reach.points, sheet);
        if (fraction > leastFraction &&
            fraction * lengthOf(reach.points) > leastLengthWidths * width) {
            reach.width = width;
            reach.sources.width = ValueSource::WorkedOut;
        }
    }
}

} // namespace thalweg
