#include "flow/subdomain.h"

#include "flow/gauging.h"

#include <map>
#include <utility>

namespace thalweg {
namespace {

using VertexNumbers = std::map<Point, int>;

int findSection(const Outline& outline, const Segment& wanted) {
    const auto found = std::ranges::find_if(outline.sections, [&](const Segment& section) {
        return section.start == wanted.start && section.end == wanted.end;
    });
    return found == outline.sections.end() ? -1
                                           : static_cast<int>(found - outline.sections.begin());
}

VertexNumbers sectionVertices(const CellShape& cell, int section) {
    VertexNumbers numbers;
    cell.outline.forEachEdge(
        [&](const OutlineVertex& vertex, const OutlineVertex&, int from, int to) {
            if (vertex.kind == EdgeKind::Section && vertex.section == section) {
                numbers.insert(
                    {{cell.bed.mesh.vertices[from], from}, {cell.bed.mesh.vertices[to], to}});
            }
        });
    return numbers;
}

/// Adds a cell without its `innerSections`, reusing the vertices at the `shared` positions.
void appendCell(Subdomain& subdomain, std::vector<BoundaryEdge>& boundary, const CellShape& cell,
                const VertexNumbers& shared, const std::vector<int>& innerSections) {
    TriangleMesh& mesh = subdomain.bed.mesh;
    std::vector<int> numbers;
    for (std::size_t vertex = 0; vertex < cell.bed.mesh.vertices.size(); ++vertex) {
        const auto existing = shared.find(cell.bed.mesh.vertices[vertex]);
        numbers.push_back(existing != shared.end() ? existing->second : std::ssize(mesh.vertices));
        if (existing == shared.end()) {
            mesh.vertices.push_back(cell.bed.mesh.vertices[vertex]);
            subdomain.bed.halfWidths.push_back(cell.bed.halfWidths[vertex]);
        }
    }
    for (const auto [first, second, third] : cell.bed.mesh.triangles) {
        mesh.triangles.push_back({numbers[first], numbers[second], numbers[third]});
    }
    subdomain.bed.depths.insert(subdomain.bed.depths.end(), cell.bed.depths.begin(),
                                cell.bed.depths.end());
    if (!cell.bed.seepage.empty() || !subdomain.bed.seepage.empty()) {
        subdomain.bed.seepage.resize(mesh.triangles.size());
        std::ranges::copy_backward(cell.bed.seepage, subdomain.bed.seepage.end());
    }
    subdomain.firstTriangles.push_back(mesh.triangles.size());
    cell.outline.forEachEdge(
        [&](const OutlineVertex& vertex, const OutlineVertex&, int from, int to) {
            if (std::ranges::count(innerSections, vertex.section) == 0) {
                boundary.push_back({numbers[from], numbers[to], vertex.kind == EdgeKind::Bank,
                                    vertex.totalInflow(), vertex.isOnObstacle});
            }
        });
}

std::vector<BoundaryRing> traceRings(const TriangleMesh& mesh,
                                     const std::vector<BoundaryEdge>& edges) {
    std::vector<int> edgeFrom(mesh.vertices.size(), -1);
    for (int edge = 0; edge < std::ssize(edges); ++edge) {
        edgeFrom[edges[edge].from] = edge;
    }
    std::vector<BoundaryRing> rings;
    for (const BoundaryEdge& first : edges) {
        BoundaryRing ring;
        Ring points;
        for (int vertex = first.from; edgeFrom[vertex] >= 0; vertex = ring.edges.back().to) {
            ring.edges.push_back(edges[std::exchange(edgeFrom[vertex], -1)]);
            points.push_back(mesh.vertices[vertex]);
        }
        if (!ring.edges.empty()) {
            ring.isIsland = signedArea(points) < 0;
            rings.push_back(std::move(ring));
        }
    }
    return rings;
}

} // namespace

Subdomain joinSubdomain(const CellShape& body, const std::vector<AttachedOverlap>& overlaps) {
    // An overlap whose section did not survive in both outlines is solved as water by itself.
    std::vector<int> bodySections;
    std::vector<int> innerSections;
    for (const AttachedOverlap& overlap : overlaps) {
        const bool inOverlap = findSection(overlap.shape.outline, overlap.section) >= 0;
        bodySections.push_back(inOverlap ? findSection(body.outline, overlap.section) : -1);
        if (bodySections.back() >= 0) {
            innerSections.push_back(bodySections.back());
        }
    }
    Subdomain subdomain{.bed = {.crossSection = body.bed.crossSection},
                        .gauges = body.outline.gauges,
                        .firstTriangles = {0},
                        .isTerminalLake = !body.outline.terminalLake.segments().empty()};
    for (Gauge& gauge : subdomain.gauges) {
        gauge.discharge -= seepageAcross(body.bed, gauge.section);
    }
    std::vector<BoundaryEdge> boundary;
    appendCell(subdomain, boundary, body, {}, innerSections);
    for (std::size_t index = 0; index < overlaps.size(); ++index) {
        const auto& [shape, section] = overlaps[index];
        if (bodySections[index] >= 0) {
            appendCell(subdomain, boundary, shape, sectionVertices(body, bodySections[index]),
                       {findSection(shape.outline, section)});
        } else {
            appendCell(subdomain, boundary, shape, {}, {});
        }
    }
    subdomain.rings = traceRings(subdomain.bed.mesh, boundary);
    return subdomain;
}

} // namespace thalweg
