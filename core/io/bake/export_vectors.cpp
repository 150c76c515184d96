#include "bake/export_vectors.h"

#include "bake/raised_mesh.h"
#include "banks/centre_lines.h"
#include "fields/surface_tiles.h"

namespace thalweg {
namespace {

/// Two cells work out the points of the section between them separately.
constexpr double weldMetres = 1e-4;

double levelAt(const Water& water, int course, int station) {
    const Point centre = water.field.layout().station(course, station).centre;
    const Rise rise = water.field.riseWithin({centre, centre});
    return water.levels ? water.levels->ofStations[course][station] + (rise ? rise(centre) : 0) : 0;
}

ExportSection sectionOf(double level, double width, double depth, double discharge) {
    return {level, width, depth, discharge / (width * depth)};
}

std::vector<ExportSection> sectionsAlong(const Water& water, const Span& span,
                                         const ReachFlow& flow) {
    const auto stations = water.field.layout().stations(span);
    std::vector<ExportSection> sections;
    for (int index = 0; index < std::ssize(stations); ++index) {
        const Station& station = stations[index];
        // A station knows what leaves it, which at the last one is the next reach's.
        const double discharge =
            &station == &stations.back() ? flow.discharge.out : station.discharge;
        sections.push_back(sectionOf(levelAt(water, span.course, span.first + index),
                                     station.span(), station.depth, discharge));
        sections.back().isInLake =
            station.area >= 0 && water.levels && water.levels->poolAt(station.centre, true) >= 0;
    }
    return sections;
}

/// A culvert's water falls evenly between the open water at its ends.
void addCulvertSections(std::vector<ExportReach>& reaches, const Water& water) {
    const ReachGraph& graph = water.hydraulics->graph;
    std::map<int, double> levels; // By junction.
    for (std::size_t index = 0; index < reaches.size(); ++index) {
        if (const auto& sections = reaches[index].sections; !sections.empty()) {
            levels[graph.starts[index]] = sections.front().level;
            levels[graph.ends[index]] = sections.back().level;
        }
    }
    const double lowest = levelRangeOf(water)[0];
    const auto levelOr = [&](int junction, double otherwise) {
        return levels.contains(junction) ? levels.at(junction) : otherwise;
    };
    for (std::size_t index = 0; index < reaches.size(); ++index) {
        ExportReach& reach = reaches[index];
        const double start = levelOr(graph.starts[index], levelOr(graph.ends[index], lowest));
        const double end = levelOr(graph.ends[index], start);
        for (std::size_t point = reach.sections.size(); point < reach.points.size(); ++point) {
            const double fraction =
                static_cast<double>(point) / static_cast<double>(reach.points.size() - 1);
            reach.sections.push_back(
                sectionOf(mix(start, end, fraction), reach.width, reach.depth, reach.dischargeOut));
        }
    }
}

ExportMesh meshOfCell(const CellFlow& flow, const std::vector<double>& levels) {
    const TriangleMesh& mesh = flow.bed->mesh;
    ExportMesh result{std::vector<ExportVertex>(mesh.vertices.size()), mesh.triangles};
    std::vector<double> areas(mesh.vertices.size(), 1e-300);
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const TriangleFrame frame(mesh.corners(triangle));
        const auto riseTo = [&](int corner) {
            return levels.empty() ? 0
                                  : levels[mesh.triangles[triangle][corner]] -
                                        levels[mesh.triangles[triangle][0]];
        };
        const Point slope = frame.gradients[1] * riseTo(1) + frame.gradients[2] * riseTo(2);
        for (int corner = 0; corner < 3; ++corner) {
            const Barycentric at = Cubic::node(corner);
            ExportVertex& vertex = result.vertices[mesh.triangles[triangle][corner]];
            vertex.depth = flow.depthAt(triangle, at);
            vertex.velocity += flow.velocityAt(triangle, at) * frame.area;
            vertex.slope += slope * frame.area;
            areas[mesh.triangles[triangle][corner]] += frame.area;
        }
    }
    for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
        ExportVertex& vertex = result.vertices[index];
        vertex.position = mesh.vertices[index];
        vertex.level = levels.empty() ? 0 : levels[index];
        vertex.velocity = vertex.velocity / areas[index];
        vertex.slope = vertex.slope / areas[index];
    }
    return result;
}

class Welder {
public:
    void add(const ExportMesh& part) {
        std::vector<int> numbers(part.vertices.size());
        std::ranges::transform(part.vertices, numbers.begin(),
                               [&](const ExportVertex& vertex) { return numberOf(vertex); });
        for (const auto& [first, second, third] : part.triangles) {
            const std::array corners{numbers[first], numbers[second], numbers[third]};
            if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]) {
                mesh.triangles.push_back(corners);
            }
        }
    }

    ExportMesh mesh;

private:
    int numberOf(const ExportVertex& vertex) {
        const std::pair place(std::llround(vertex.position.x / weldMetres),
                              std::llround(vertex.position.y / weldMetres));
        const auto [entry, isNew] = numbers_.try_emplace(place, mesh.vertices.size());
        if (isNew) {
            mesh.vertices.push_back(vertex);
        }
        return entry->second;
    }

    std::map<std::pair<long long, long long>, int> numbers_;
};

} // namespace

std::vector<ExportReach> exportReaches(const Water& water) {
    const Hydraulics& hydraulics = *water.hydraulics;
    const BankLayout& layout = water.field.layout();
    std::vector<CentreLine> lines = centreLines(hydraulics, layout);
    std::vector<ExportReach> found;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const Reach& reach = *hydraulics.network.reaches[index];
        const ReachFlow& flow = hydraulics.flows[index];
        const std::optional<Span>& span = layout.ofReaches[index];
        found.push_back({reach.id, reach.name, std::move(lines[index].points),
                         span ? sectionsAlong(water, *span, flow) : std::vector<ExportSection>(),
                         flow.discharge.in, flow.discharge.out, lines[index].width, flow.depth,
                         reach.culvert});
    }
    addCulvertSections(found, water);
    std::vector<ExportReach> shown;
    for (std::size_t index = 0; index < found.size(); ++index) {
        if (!hydraulics.network.reaches[index]->toggles.isHidden) {
            shown.push_back(std::move(found[index]));
        }
    }
    return shown;
}

std::vector<ExportLake> exportLakes(const Water& water) {
    std::vector<ExportLake> lakes;
    for (const auto& area : water.hydraulics->network.areas) {
        if (area->kind != AreaKind::River && area->kind != AreaKind::Island) {
            const Ring& shore = area->polygon.front();
            const int pool = water.levels ? water.levels->poolAt(shore.front(), true) : -1;
            lakes.push_back({area->name, shore, pool >= 0 ? water.levels->pools[pool].level : 0});
        }
    }
    return lakes;
}

ExportMesh exportMesh(const Water& water, const Box& box, Caches& caches,
                      const std::stop_token& stop) {
    const std::vector<int> cells = water.field.layout().cellBounds.touching(box);
    Welder welder;
    parallelInOrder(cells.size(), stop, [&](std::size_t index) {
        const auto flow = water.field.flow(cells[index], stop);
        std::vector<double> levels;
        if (water.levels) {
            const auto surface = surfaceOf(water.cell(cells[index]), caches.shapes);
            std::ranges::transform(flow.bed->mesh.vertices, surface->levels,
                                   std::back_inserter(levels),
                                   std::bind_front(&CellSurface::sharpened, surface));
        }
        return [&welder, part = meshOfCell(flow, levels)] {
            welder.add(part);
        };
    });
    if (const Rise rise = water.levels ? water.field.riseWithin(box) : Rise()) {
        raiseMesh(rise, {.tolerance = 0.015, .shortestEdge = 0.3}, welder.mesh);
    }
    return std::move(welder.mesh);
}

std::array<double, 2> levelRangeOf(const Water& water) {
    std::vector<double> levels;
    if (water.levels) {
        for (const std::vector<double>& course : water.levels->ofStations) {
            levels.insert(levels.end(), {std::ranges::min(course), std::ranges::max(course)});
        }
        std::ranges::transform(water.levels->pools, std::back_inserter(levels),
                               &WaterLevels::Pool::level);
    }
    return levels.empty() ? std::array{0.0, 0.0}
                          : std::array{std::ranges::min(levels) - water.field.greatestRise(),
                                       std::ranges::max(levels) + water.field.greatestRise()};
}

} // namespace thalweg
