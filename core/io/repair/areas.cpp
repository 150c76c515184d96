#include "repair/areas.h"

#include "banks/mapped_water.h"
#include "geometry/overlay.h"
#include "repair/cuts.h"
#include "repair/noding.h"
#include "repair/strays.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

constexpr double leastAreaSquareMetres = 0.01;
/// Water of no stated kind is a river if it is this many times as long as it is wide.
constexpr double riverLengthWidths = 10;
constexpr double namedOpeningRangeMetres = 100;

std::vector<Point> sortedVertices(const Polygon& polygon) {
    std::vector<Point> vertices;
    for (const Ring& ring : polygon) {
        vertices.insert(vertices.end(), ring.begin(), ring.end());
    }
    std::ranges::sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    return vertices;
}

bool isLongAndThin(const Polygon& polygon) {
    return std::pow(perimeterOf(polygon.front()), 2) >
           4 * riverLengthWidths * signedArea(polygon.front());
}

/// Classifies the areas of unknown kind. Returns, for each sheet, whether most of it is river.
std::vector<bool> settleKinds(std::vector<WaterArea>& areas, const MappedWater& water) {
    std::vector<double> riverExcess(water.areas().size());
    for (WaterArea& area : areas) {
        const int sheet = water.areaAt(area.polygon.front().front(), snapMetres);
        if (area.kind == AreaKind::Unknown) {
            area.kind = sheet >= 0 && isLongAndThin(water.areas()[sheet].polygon) ? AreaKind::River
                                                                                  : AreaKind::Lake;
        }
        if (sheet >= 0) {
            riverExcess[sheet] +=
                area.kind == AreaKind::River ? areaOf(area.polygon) : -areaOf(area.polygon);
        }
    }
    std::vector<bool> isRiver(riverExcess.size());
    std::transform(riverExcess.begin(), riverExcess.end(), isRiver.begin(),
                   [](double excess) { return excess > 0; });
    return isRiver;
}

std::vector<std::vector<LooseEnd>> looseEndsBySheet(const ReachGraph& graph,
                                                    const MappedWater& water, double tolerance,
                                                    Openings& openings, Problems& problems) {
    std::vector<std::vector<LooseEnd>> ends(water.areas().size());
    for (const Junction& junction : graph.junctions) {
        if (const int sheet = junction.isOutlet() || junction.inflows.empty()
                                  ? water.areaAt(junction.position, tolerance)
                                  : -1;
            sheet >= 0) {
            ends[sheet].push_back({junction.position,
                                   junction.isOutlet() ? junction.inflows[0] : junction.outflows[0],
                                   junction.isOutlet()});
        }
    }
    for (const bool flowsIn : {true, false}) {
        for (Point& position : flowsIn ? openings.inlets : openings.outlets) {
            const int sheet = water.areaAt(position, namedOpeningRangeMetres);
            if (sheet < 0) {
                problems.push_back(
                    {"stray-opening",
                     fmt::format("An {} is not within {:g} m of any water area. It only says which "
                                 "way the nearest line flows.",
                                 flowsIn ? "inlet" : "outlet", namedOpeningRangeMetres),
                     position});
                continue;
            }
            const SegmentHit shore = water.areas()[sheet].edges.nearest(position);
            const Segment& edge = water.areas()[sheet].edges[shore.segment];
            position = edge.at(shore.fraction) + leftOf(unit(edge.vector())) * snapMetres;
            ends[sheet].push_back({position, -1, flowsIn});
        }
    }
    return ends;
}

std::vector<int> reachesNear(const ReachIndex& index, const MappedArea& area, double tolerance) {
    std::vector<int> near;
    for (const ReachSegment& each : index.touching(area.edges.bounds().grown(tolerance))) {
        if ((near.empty() || near.back() != each.reach) &&
            (!area.edges.touching(each.segment.bounds().grown(tolerance)).empty() ||
             area.edges.encloses(each.segment.start))) {
            near.push_back(each.reach);
        }
    }
    return near;
}

/// Polygons that were meant to share an edge often miss by a hair, which would leave a wall of land
/// across the river. Their vertices are pushed a little way into each other.
void closeSlivers(std::vector<WaterArea>& areas, Problems& problems) {
    constexpr double overlapMetres = 0.01;
    std::vector<SegmentIndex> shores;
    std::vector<Box> boxes;
    boxes.reserve(areas.size());
    for (const WaterArea& area : areas) {
        boxes.push_back(
            shores.emplace_back(edgesOf({area.polygon.front()})).bounds().grown(snapMetres));
    }
    const BoxIndex index(boxes);
    for (int own = 0; own < std::ssize(areas); ++own) {
        for (const int other : index.touching(boxes[own])) {
            std::optional<Point> closedAt;
            for (Point& vertex : areas[own].polygon.front()) {
                const bool isNear =
                    other != own && !shores[other].touching(boxAround(vertex, snapMetres)).empty();
                const SegmentHit hit = isNear ? shores[other].nearest(vertex) : SegmentHit();
                if (hit.distance > 0 && hit.distance < snapMetres &&
                    !shores[other].encloses(vertex)) {
                    const Point shore = shores[other][hit.segment].at(hit.fraction);
                    vertex = shore + unit(shore - vertex) * overlapMetres;
                    closedAt = vertex;
                }
            }
            if (closedAt && own < other) {
                problems.push_back(
                    {"sliver",
                     fmt::format("Closed a sliver of land between water areas {} and {}.",
                                 areas[own].id, areas[other].id),
                     *closedAt, true});
            }
        }
    }
}

} // namespace

void mendAreas(std::vector<WaterArea>& areas, Problems& problems) {
    std::vector<WaterArea> mended;
    for (WaterArea& area : areas) {
        const std::vector<Point> vertices = sortedVertices(area.polygon);
        std::erase_if(area.polygon, [](const Ring& ring) { return ring.size() < 3; });
        std::vector<Polygon> parts = area.polygon.empty()
                                         ? std::vector<Polygon>()
                                         : unite({area.polygon}, leastAreaSquareMetres);
        // Rings that merely touch are drawn apart, which moves a vertex but is no fault.
        const bool isValid = parts.size() == 1 &&
                             sortedVertices(parts[0]).size() >= vertices.size() &&
                             std::abs(areaOf(parts[0]) / areaOf(area.polygon) - 1) < 1e-3;
        if (!isValid && !vertices.empty()) {
            problems.push_back(
                {"invalid-polygon",
                 fmt::format(fmt::runtime(parts.empty()
                                              ? "Dropped water area {}, which has no inside."
                                              : "Untangled water area {}, which crossed itself."),
                             area.id),
                 vertices[vertices.size() / 2], true});
        }
        for (Polygon& part : parts) {
            mended.push_back(
                {static_cast<int>(mended.size()) + 1, area.name, std::move(part), area.kind});
        }
    }
    areas = std::move(mended);
    closeSlivers(areas, problems);
}

void fitLinesToAreas(std::vector<Reach>& reaches, std::vector<WaterArea>& areas, double tolerance,
                     Openings& openings, Problems& problems) {
    std::vector<Polygon> polygons(areas.size());
    std::ranges::transform(areas, polygons.begin(), &WaterArea::polygon);
    const MappedWater water(polygons);
    const std::vector<bool> isRiver = settleKinds(areas, water);
    const ReachGraph graph = connect(reaches);
    tolerance = std::max(tolerance, snapMetres);
    auto ends = looseEndsBySheet(graph, water, tolerance, openings, problems);
    if (areas.empty()) {
        return;
    }
    std::vector<std::vector<int>> near;
    for (const ReachIndex index(reaches); const MappedArea& area : water.areas()) {
        near.push_back(reachesNear(index, area, tolerance));
    }
    std::vector<Reach> added;
    for (std::size_t number = 0; number < near.size(); ++number) {
        const MappedArea& area = water.areas()[number];
        if (near[number].empty() && ends[number].empty() &&
            !(isRiver[number] && isLongAndThin(area.polygon))) {
            continue;
        }
        const Sheet sheet{area.polygon, area.edges, isRiver[number], Skeleton(area.polygon),
                          std::move(near[number])};
        if (sheet.skeleton.nodes().empty()) {
            continue;
        }
        bringStraysIn(reaches, graph, sheet, problems);
        if (sheet.isRiver) {
            measureWidths(reaches, sheet);
        }
        std::ranges::move(axisLines(reaches, sheet, std::move(ends[number]), openings, problems),
                          std::back_inserter(added));
    }
    std::ranges::move(added, std::back_inserter(reaches));
    splitAtLineEnds(reaches);
}

} // namespace thalweg
