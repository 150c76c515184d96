#include "level/water_surface.h"

#include "banks/cell_lines.h"
#include "banks/thin_streams.h"
#include "base/memory.h"
#include "fem/elliptic_solver.h"
#include "geometry/scan_conversion.h"

namespace thalweg {
namespace {

/// Fills in the vertices that have no level yet, by harmonic interpolation of the others.
void fillBetween(const TriangleMesh& mesh, std::vector<double>& levels) {
    double lowest = infinity;
    double highest = -infinity;
    for (const double level : levels) {
        lowest = std::fmin(lowest, level);
        highest = std::fmax(highest, level);
    }
    if (lowest >= highest) {
        std::ranges::fill(levels, lowest < infinity ? lowest : 0);
        return;
    }
    const MeshNodes<2> nodes(mesh);
    std::vector<double> given(nodes.count(), noValue);
    std::ranges::transform(levels, given.begin(), [&](double level) { return level - lowest; });
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const auto& local = nodes.of(triangle);
        for (int corner = 0; corner < 3; ++corner) {
            given[local[3 + corner]] = (given[local[corner]] + given[local[(corner + 1) % 3]]) / 2;
        }
    }
    std::vector<int> roles;
    for (double& value : given) {
        roles.push_back(std::isnan(value) ? freeNode : givenNode);
        value = std::isnan(value) ? 0 : value;
    }
    const std::vector<double> solved = EllipticSolver<2>(mesh, nodes, roles).solve(given);
    for (std::size_t vertex = 0; vertex < levels.size(); ++vertex) {
        levels[vertex] = roles[vertex] == freeNode
                             ? std::clamp(lowest + solved[vertex], lowest, highest)
                             : levels[vertex];
    }
}

/// Adds an edge, split at the ledges so that the level is linear along each part.
void addEdge(const ShoreEdge& whole, const CellSurface& surface, std::vector<ShoreEdge>& edges) {
    std::vector<double> fractions{0, 1};
    for (const Ledge& ledge : surface.ledges) {
        for (const double level : {ledge.atLip, ledge.atFoot}) {
            if ((level - whole.levels[0]) * (level - whole.levels[1]) < 0) {
                fractions.push_back((level - whole.levels[0]) /
                                    (whole.levels[1] - whole.levels[0]));
            }
        }
    }
    std::ranges::sort(fractions);
    const auto pointAt = [&](double fraction) {
        return fraction == 1 ? whole.edge.end : whole.edge.at(fraction);
    };
    const auto levelAt = [&](double fraction) {
        return surface.sharpened(pointAt(fraction),
                                 std::lerp(whole.levels[0], whole.levels[1], fraction));
    };
    for (std::size_t end = 1; end < fractions.size(); ++end) {
        edges.push_back({{pointAt(fractions[end - 1]), pointAt(fractions[end])},
                         {levelAt(fractions[end - 1]), levelAt(fractions[end])},
                         whole.form});
    }
}

/// Whether the ground beside a point of the shore stays as it is.
bool isNaturalShore(Point point, const CellLines& lines, const WaterLevels& levels) {
    constexpr double onWallMetres = 0.1;
    const auto place = lines.empty() ? std::nullopt : std::optional(lines.placeBeside(point));
    if (place && lines.isOnStructure(*place, point) && !lines.stationAt(*place).isSurveyed) {
        return false;
    }
    if (const int lake = levels.poolAt(point, true); lake >= 0 && levels.pools[lake].keepsShore) {
        return levels.pools[lake].walls.touching(boxAround(point, onWallMetres)).empty();
    }
    return place && !levels.flows.empty() && lines.stationAt(*place).isSurveyed &&
           lines.stationAt(*place, 1).isSurveyed;
}

/// A revetment is made of whole edges of the shore, so those near its brush are cut short.
std::vector<ShoreEdge> cutForRevetments(const std::vector<ShoreEdge>& shore, const Cell& cell) {
    constexpr double longestMetres = 1;
    std::vector<ShoreEdge> cut;
    for (const auto& [edge, levels, form] : shore) {
        const bool isBrushed = std::ranges::any_of(cell.dabs, [&](const ChannelDab& dab) {
            return dab.kind == DabKind::Revetment && edge.distanceTo(dab.position) < dab.radius;
        });
        if (!isBrushed) {
            cut.push_back({edge, levels, form});
            continue;
        }
        const double pieces = std::ceil(edge.length() / longestMetres);
        for (int piece = 0; piece < pieces; ++piece) {
            const double from = piece / pieces;
            const double to = (piece + 1) / pieces;
            cut.push_back({{edge.at(from), edge.at(to)},
                           {mix(levels[0], levels[1], from), mix(levels[0], levels[1], to)},
                           form});
        }
    }
    return cut;
}

/// Gives the shore its natural forms, and marks the walls of reservoirs.
void addBankForms(const BankLayout& layout, const Cell& cell, const Outline& outline,
                  const WaterLevels& levels, CellSurface& surface) {
    constexpr double onWallMetres = 0.1;
    const std::optional<BankFormer> former =
        cell.isNatural ? std::make_optional<BankFormer>(layout, cell, outline) : std::nullopt;
    surface.shore = cutForRevetments(surface.shore, cell);
    surface.keptShore = cutForRevetments(surface.keptShore, cell);
    for (ShoreEdge& shore : surface.shore) {
        const Point middle = shore.edge.at(0.5);
        const int lake = cell.areas.empty() ? -1 : levels.poolAt(middle, true);
        if (lake >= 0 && levels.pools[lake].area->dam &&
            !levels.pools[lake].walls.touching(boxAround(middle, onWallMetres)).empty()) {
            shore.form.isDam = true;
        } else if (former) {
            shore.form = former->formAt(shore.edge);
        }
    }
    // Waves wash a beach wherever the ground is kept.
    for (ShoreEdge& shore : former ? std::span(surface.keptShore) : std::span<ShoreEdge>()) {
        shore.form = former->formAt(shore.edge);
        shore.form.bar += 2 * shore.form.naturalness;
        shore.form.cut = 0;
    }
}

/// Keeps the ground out of the mouth of a culvert or an aqueduct, and spares the ground over it.
void addPortal(const Station& end, double level, bool isStart, CellSurface& surface) {
    constexpr double rangeMetres = 30;
    const Segment mouth = isStart ? end.section() : Segment{end.right(), end.left()};
    std::erase_if(surface.shore, [&](const ShoreEdge& shore) {
        return mouth.distanceTo(shore.edge.at(0.5)) < 1e-3;
    });
    for (ShoreEdge& shore : surface.shore) {
        if (mouth.distanceTo(shore.edge.start) < rangeMetres &&
            cross(mouth.vector(), shore.edge.at(0.5) - mouth.start) > 0) {
            shore.form.portal = mouth;
        }
    }
    const Point inwards = -leftOf(unit(mouth.vector())) * conduitMouthMetres;
    std::vector<ShoreEdge>& floor = surface.footings.emplace_back();
    for (const Segment& edge :
         edgesOf({{mouth.start, mouth.start + inwards, mouth.end + inwards, mouth.end}})) {
        floor.push_back({edge, {level - end.depth, level - end.depth}});
    }
}

void addPortals(const BankLayout& layout, const Cell& cell, const WaterLevels& levels,
                CellSurface& surface) {
    for (const Span& span : levels.flows.empty() ? std::span<const Span>() : cell.spans) {
        const Course& course = layout.courses[span.course];
        for (const int end : {0, 1}) {
            const int index = end * course.last();
            if (course.ends[end] != CourseEnd::Free &&
                (end == 0 ? span.first : span.last) == index && course.stations[index].area < 0) {
                addPortal(course.stations[index], levels.ofStations[span.course][index], end == 0,
                          surface);
            }
        }
    }
}

/// Gathers the water's fall into the steps of its channels.
void gatherIntoSteps(const BankLayout& layout, const Cell& cell, const TriangleMesh& mesh,
                     std::vector<double>& levels) {
    if (std::ranges::all_of(cell.spans, [&](const Span& span) {
            return layout.courses[span.course].steps.empty();
        })) {
        return;
    }
    const ChannelFrame frame(layout, cell);
    for (std::size_t vertex = 0; vertex < levels.size(); ++vertex) {
        const ChannelPlace place = frame.placeOf(mesh.vertices[vertex]);
        if (const Step* step = place.step()) {
            levels[vertex] +=
                step->riseAt(place.within(*step), std::clamp(place.across, -1.0, 1.0));
        }
    }
}

void addEdges(const Outline& outline, const std::function<bool(Point)>& isNatural,
              CellSurface& surface) {
    std::size_t first = 0;
    for (const OutlineRing& ring : outline.rings) {
        std::vector<ShoreEdge>& edges =
            ring.isObstacle() ? surface.footings.emplace_back() : surface.shore;
        for (std::size_t from = 0; from < ring.vertices.size(); ++from) {
            const std::size_t to = (from + 1) % ring.vertices.size();
            const Segment edge{ring.vertices[from].position, ring.vertices[to].position};
            if (ring.vertices[from].kind != EdgeKind::Section) {
                addEdge({edge, {surface.levels[first + from], surface.levels[first + to]}}, surface,
                        ring.isObstacle() || !isNatural(edge.at(0.5)) ? edges : surface.keptShore);
            }
        }
        first += ring.vertices.size();
    }
}

} // namespace

double CellSurface::sharpened(Point point, double level) const {
    for (const Ledge& ledge : ledges) {
        level = ledge.sharpened(point, level);
    }
    return level;
}

std::size_t CellSurface::bytes() const {
    std::size_t total = bytesOf(levels, ledges, shore, keptShore, footings);
    for (const auto& footing : footings) {
        total += bytesOf(footing);
    }
    return total;
}

Key levelsKeyOf(const WaterLevels& levels, const Cell& cell) {
    Key key = 0;
    for (const Span& span : cell.spans) {
        key = hashOf(key, std::span(levels.ofStations[span.course])
                              .subspan(span.first, span.last - span.first + 1));
    }
    for (const int pool : levels.poolBounds.touching(cell.areas.empty() ? Box() : cell.bounds)) {
        const WaterLevels::Pool& own = levels.pools[pool];
        // An excerpt borrows pools from before its edit, whose shores may be elsewhere.
        const bool setsLevel = own.isLake || cell.spans.empty();
        key = hashOf(key, own.level, own.isLake, setsLevel ? own.shapeKey : 0);
        key = own.keepsShore ? hashOf(key, own.walls.segments()) : key;
    }
    for (const Ledge& ledge : levels.ledgesTouching(cell.bounds)) {
        key += hashOf(ledge);
    }
    return key;
}

CellSurface surfaceOf(const BankLayout& layout, const Cell& cell, const Outline& outline,
                      const TriangleMesh& mesh, const WaterLevels& levels) {
    const CellLines lines(layout, cell);
    std::size_t onOutline = 0;
    for (const OutlineRing& ring : outline.rings) {
        onOutline += ring.vertices.size();
    }
    // A solve would give a single ribbon with obstacles in it the same levels, at far more cost.
    const bool isRibbon =
        cell.isStrip || (!cell.obstacles.empty() && cell.spans.size() == 1 && cell.areas.empty());
    CellSurface surface{std::vector<double>(mesh.vertices.size(), noValue),
                        levels.ledgesTouching(cell.bounds)};
    for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        const Point position = mesh.vertices[vertex];
        const int pool = cell.areas.empty() ? -1 : levels.poolAt(position, !lines.empty());
        const bool isPlaced = pool < 0 && (vertex < onOutline || isRibbon);
        if (pool >= 0) {
            surface.levels[vertex] = levels.pools[pool].level;
        }
        if (lines.empty() || !(isPlaced || cell.isShaped)) {
            continue;
        }
        if (const CellLines::Place place = lines.placeBeside(position);
            isPlaced || lines.isOnStructure(place, position)) {
            const double* ends = &levels.ofStations[place.interval.course][place.interval.station];
            surface.levels[vertex] = mix(ends[0], ends[1], place.fraction);
        }
    }
    if (!isRibbon) {
        fillBetween(mesh, surface.levels);
    }
    gatherIntoSteps(layout, cell, mesh, surface.levels);
    const bool mayBeNatural = cell.isShaped || !cell.areas.empty();
    addEdges(
        outline, [&](Point point) { return mayBeNatural && isNaturalShore(point, lines, levels); },
        surface);
    addBankForms(layout, cell, outline, levels, surface);
    addPortals(layout, cell, levels, surface);
    return surface;
}

void drawSurface(const Bed& bed, const CellSurface& surface, const Window& window, Raster& levels) {
    bed.forTrianglesNear(window.bounds(), [&](std::size_t triangle) {
        const std::array<Point, 3> corners = bed.mesh.corners(triangle);
        const TriangleFrame frame(corners);
        const Triangle& vertices = bed.mesh.triangles[triangle];
        const double base = surface.levels[vertices[0]];
        const Point slope = frame.gradients[1] * (surface.levels[vertices[1]] - base) +
                            frame.gradients[2] * (surface.levels[vertices[2]] - base);
        scanTriangle(corners, window, [&](int row, int firstColumn, int endColumn) {
            for (int column = firstColumn; column < endColumn; ++column) {
                const Point point = window.toMap(column, row);
                levels.at(column, row) = static_cast<float>(
                    surface.sharpened(point, base + dot(slope, point - corners[0])));
            }
        });
    });
}

void drawThinLevels(const BankLayout& layout, const std::vector<int>& cells,
                    const WaterLevels& levels, const Window& window, Raster& pixels) {
    // Each pixel takes the level at the nearest point of any of its streams.
    std::vector<double> nearest;
    const auto add = [&](const StreamFragment& fragment) {
        nearest.resize(pixels.values.size(), infinity);
        const auto [course, station] = fragment.interval;
        const Segment line = layout.courses[course].interval(station);
        const Point centre = window.toMap(fragment.column, fragment.row);
        double& apart = nearest[fragment.row * window.columns + fragment.column];
        float& level = pixels.at(fragment.column, fragment.row);
        if (std::isnan(level) || (apart < infinity && line.distanceTo(centre) < apart)) {
            apart = line.distanceTo(centre);
            const std::vector<double>& ofCourse = levels.ofStations[course];
            level = static_cast<float>(
                mix(ofCourse[station], ofCourse[station + 1], line.nearestFraction(centre)));
        }
    };
    for (const int cell : cells) {
        scanThinStreams(layout, layout.cells[cell], window, add);
    }
}

} // namespace thalweg
