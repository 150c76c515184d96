#include "banks/outline.h"

#include "banks/cell_lines.h"
#include "banks/obstacle_cut.h"
#include "banks/outline_flow.h"
#include "banks/ribbon.h"
#include "banks/rounding.h"
#include "banks/subdivision.h"
#include "base/memory.h"
#include "geometry/overlay.h"

#include <functional>

namespace thalweg {
namespace {

/// The size that is assumed for still water with no river to take a depth from.
constexpr Station usualPond{.width = 3, .depth = 0.4};
constexpr double deepensBeyondWidths = 3;
/// Among obstacles, an outline is as fine as that of a channel of this width.
constexpr double obstacleMetres = 2;

Point sectionPoint(const Segment& section, int step, int edgeCount) {
    return step == edgeCount ? section.end : section.at(static_cast<double>(step) / edgeCount);
}

OutlineVertex vertexBeside(const Station& station, Point position) {
    OutlineVertex vertex{.position = position, .depth = station.depth};
    if (!station.depthIsGiven) {
        vertex.deepensBeyond = deepensBeyondWidths * station.width;
    }
    return vertex;
}

/// Appends a section's edges. Water enters through one that is walked from left to right.
void appendSection(Outline& outline, OutlineRing& ring, const Station& station, bool entering) {
    const int edgeCount = station.hasFineSection ? edgesPerFineSection : edgesPerSection;
    for (int step = 0; step < edgeCount; ++step) {
        const int fromLeft = entering ? step : edgeCount - step;
        OutlineVertex vertex =
            vertexBeside(station, sectionPoint(station.section(), fromLeft, edgeCount));
        vertex.kind = EdgeKind::Section;
        vertex.section = static_cast<int>(outline.sections.size());
        vertex.inflow = (entering ? 1 : -1) * station.discharge / edgeCount;
        ring.vertices.push_back(vertex);
    }
    outline.sections.push_back(station.section());
}

/// The vertex of a strip's bank that begins the edge to another point.
OutlineVertex bankVertexOf(const BankPoint& point, const BankPoint& next) {
    const ChannelPlace& place = point.place;
    OutlineVertex vertex =
        vertexBeside(place.fraction == 1 ? place.to() : place.from(), point.position);
    vertex.depth = place.fraction == 1 ? vertex.depth : place.depth();
    const int interval = std::min(place.interval, next.place.interval);
    const double fraction =
        std::abs(next.place.interval - place.interval + next.place.fraction - place.fraction);
    const Gain gain = gainAlong(std::span(place.course->stations).subspan(interval, 2));
    vertex.inflow = fraction * gain.throughBanks / 2;
    vertex.seepage = fraction * gain.throughBed / 2;
    return vertex;
}

Outline stripOutline(const Course& course, const Span& span) {
    Outline outline{.innerPoints = meshPointsOf(course, span.first, span.last, false)};
    OutlineRing ring;
    for (const int side : {-1, 1}) {
        appendSection(outline, ring, course.stations[side < 0 ? span.first : span.last], side < 0);
        std::vector<BankPoint> bank = bankLineOf(course, span.first, span.last, side);
        if (side > 0) {
            std::ranges::reverse(bank);
        }
        for (std::size_t end = 1; end < bank.size(); ++end) {
            ring.vertices.push_back(bankVertexOf(bank[end - 1], bank[end]));
        }
    }
    outline.rings.push_back(std::move(ring));
    return outline;
}

/// The shapes of a cell's water, and again those among them whose own corners are not to be
/// rounded.
struct CellShapes {
    std::vector<Polygon> all;
    std::vector<Polygon> rough;
};

CellShapes shapesOf(const BankLayout& layout, const Cell& cell) {
    CellShapes shapes{cell.areas, cell.areas};
    for (const Span& span : cell.spans) {
        const Course& course = layout.courses[span.course];
        const auto stations = layout.stations(span);
        for (auto first = stations.begin(); first != stations.end();) {
            const auto end = std::ranges::find(first, stations.end(), false, &Station::hasOwnBanks);
            if (const int start = span.first + static_cast<int>(first - stations.begin());
                end - first > 1) {
                shapes.all.push_back(
                    {ribbonOf(course, start, start + static_cast<int>(end - first) - 1)});
                if (std::any_of(first, end,
                                [](const Station& each) { return !each.form.isPlain(); })) {
                    shapes.rough.push_back(shapes.all.back());
                }
            }
            first = std::ranges::find(end, stations.end(), true, &Station::hasOwnBanks);
        }
    }
    return shapes;
}

std::vector<const Station*> sectionStations(const BankLayout& layout, const Cell& cell) {
    std::vector<const Station*> stations;
    for (const Span& span : cell.spans) {
        if (layout.startsAtSection(span)) {
            stations.push_back(&layout.stations(span).front());
        }
        if (layout.endsAtSection(span)) {
            stations.push_back(&layout.stations(span).back());
        }
    }
    return stations;
}

void appendRing(Outline& outline, const Ring& points, int outer, const CellLines& lines,
                const std::vector<const Station*>& sections) {
    OutlineRing ring{.outer = outer};
    const Station* justCrossed = nullptr;
    const auto sectionAt = [&](int index) -> const Station* {
        const Segment edge = edgeOf(points, index);
        const auto found = std::ranges::find_if(
            sections, [&](const Station* station) { return isSameEdge(station->section(), edge); });
        return found == sections.end() ? nullptr : *found;
    };
    for (int index = 0; index < std::ssize(points); ++index) {
        const Station* section = sectionAt(index);
        justCrossed = index == 0 ? sectionAt(-1) : justCrossed;
        if (section != nullptr) {
            appendSection(outline, ring, *section, points[index] == section->left());
        } else if (justCrossed != nullptr) {
            ring.vertices.push_back(vertexBeside(*justCrossed, points[index]));
        } else {
            const Station beside = lines.empty() ? usualPond : lines.stationBeside(points[index]);
            ring.vertices.push_back(vertexBeside(beside, points[index]));
        }
        justCrossed = section;
    }
    outline.rings.push_back(std::move(ring));
}

std::vector<Polygon> withoutIslands(std::vector<Polygon> water, const std::vector<Ring>& islands,
                                    double leastArea) {
    std::vector<Polygon> land;
    std::ranges::transform(islands, std::back_inserter(land),
                           [](const Ring& island) { return Polygon{island}; });
    for (const Polygon& sheet : land.empty() ? std::vector<Polygon>() : std::exchange(water, {})) {
        std::ranges::move(subtract(sheet, land, leastArea), std::back_inserter(water));
    }
    return water;
}

void markObstacleEdges(OutlineRing& ring, const ObstacleCut& cut) {
    for (int index = 0; index < std::ssize(ring.vertices); ++index) {
        OutlineVertex& vertex = ring.vertices[index];
        vertex.isOnObstacle =
            cut.isOnObstacle({vertex.position, around(ring.vertices, index + 1).position});
    }
}

std::vector<std::vector<Segment>> structureRowsIn(const BankLayout& layout, const Cell& cell) {
    std::vector<std::vector<Segment>> all;
    for (const Span& span : cell.spans) {
        for (const PlacedStructure& placed : layout.courses[span.course].structures) {
            const Span rows{span.course, std::max(placed.first, span.first),
                            std::min(placed.last(), span.last)};
            if (rows.first < rows.last) {
                std::ranges::transform(layout.stations(rows),
                                       std::back_inserter(all.emplace_back()), &Station::section);
            }
        }
    }
    return all;
}

Outline mergedOutline(const BankLayout& layout, const Cell& cell) {
    const CellLines lines(layout, cell);
    const double narrowest = lines.empty() ? usualPond.width : lines.narrowest();
    const double leastIslandArea = std::min(0.02 * narrowest * narrowest, 4.0);
    const std::vector<const Station*> sections = sectionStations(layout, cell);
    std::vector<Segment> fixedEdges(sections.size());
    std::ranges::transform(sections, fixedEdges.begin(), &Station::section);

    const CellShapes shapes = shapesOf(layout, cell);
    // Rough ribbons that overlap leave specks of land between them.
    const double leastSpeckArea =
        cell.isNatural && cell.areas.empty()
            ? std::max(0.02 * narrowest * narrowest, 0.002 * cell.widest * cell.widest)
            : leastIslandArea;
    std::vector<Polygon> water = unite(shapes.all, leastSpeckArea);
    if (!lines.empty() &&
        roundCorners(water, shapes.rough, fixedEdges, lines, layout.settings.rounding)) {
        water = unite(water, leastSpeckArea);
    }
    water = withoutIslands(std::move(water), cell.bars, leastIslandArea);
    const ObstacleCut cut(withoutIslands(water, cell.islands, leastIslandArea), cell.obstacles,
                          fixedEdges);
    const double detail = cell.obstacles.empty() ? narrowest : std::min(narrowest, obstacleMetres);

    Outline outline{.structureRows = structureRowsIn(layout, cell),
                    .longestEdge = cell.longestEdge,
                    .finePoints = cell.finePoints};
    for (const Span& span : cell.spans) {
        std::ranges::copy(meshPointsOf(layout.courses[span.course], span.first, span.last, true),
                          std::back_inserter(outline.stepPoints));
    }
    outline.stepClearance = narrowest / 16;
    for (Polygon polygon : cut.rest()) {
        for (const std::vector<Segment>& rows : outline.structureRows) {
            addVerticesAtEnds(polygon, rows, fixedEdges);
        }
        const int outer = static_cast<int>(outline.rings.size());
        for (const Ring& ring : subdivide(polygon, fixedEdges, detail, cell.longestEdge)) {
            appendRing(outline, ring, outer, lines, sections);
            markObstacleEdges(outline.rings.back(), cut);
        }
    }
    if (!lines.empty() && !outline.rings.empty()) {
        addFlows(outline, layout, cell, lines);
    }
    return outline;
}

} // namespace

Ring OutlineRing::points() const {
    Ring ring(vertices.size());
    std::ranges::transform(vertices, ring.begin(), &OutlineVertex::position);
    return ring;
}

std::vector<Ring> Outline::polygonRings() const {
    std::vector<Ring> all(rings.size());
    std::ranges::transform(rings, all.begin(), &OutlineRing::points);
    return all;
}

std::vector<Ring> Outline::obstacleRings() const {
    std::vector<Ring> found;
    for (const OutlineRing& ring : rings) {
        if (ring.isObstacle()) {
            found.push_back(ring.points());
        }
    }
    return found;
}

std::size_t Outline::bytes() const {
    std::size_t total = bytesOf(rings, sections, gauges, innerPoints, stepPoints) + banks.bytes() +
                        terminalLake.bytes();
    for (const OutlineRing& ring : rings) {
        total += bytesOf(ring.vertices);
    }
    return total;
}

Outline outlineOf(const BankLayout& layout, const Cell& cell) {
    Outline outline =
        cell.isStrip ? stripOutline(layout.courses[cell.spans.front().course], cell.spans.front())
                     : mergedOutline(layout, cell);
    std::vector<Segment> banks;
    outline.forEachEdge([&](const OutlineVertex& vertex, const OutlineVertex& next, int, int) {
        if (vertex.kind == EdgeKind::Bank) {
            banks.push_back({vertex.position, next.position});
        }
    });
    outline.banks = SegmentIndex(std::move(banks));
    return outline;
}

} // namespace thalweg
