#include "flow/piece.h"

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

/// Adds a cell, less its `innerSections`. Its vertices at `shared` positions are there already.
void appendCell(Piece& piece, std::vector<BoundaryEdge>& boundary, const CellShape& cell,
                const VertexNumbers& shared, const std::vector<int>& innerSections) {
    TriangleMesh& mesh = piece.bed.mesh;
    std::vector<int> numbers;
    for (std::size_t vertex = 0; vertex < cell.bed.mesh.vertices.size(); ++vertex) {
        const auto existing = shared.find(cell.bed.mesh.vertices[vertex]);
        numbers.push_back(existing != shared.end() ? existing->second : std::ssize(mesh.vertices));
        if (existing == shared.end()) {
            mesh.vertices.push_back(cell.bed.mesh.vertices[vertex]);
            piece.bed.halfWidths.push_back(cell.bed.halfWidths[vertex]);
        }
    }
    for (const auto [first, second, third] : cell.bed.mesh.triangles) {
        mesh.triangles.push_back({numbers[first], numbers[second], numbers[third]});
    }
    piece.bed.depths.insert(piece.bed.depths.end(), cell.bed.depths.begin(), cell.bed.depths.end());
    if (!cell.bed.seepage.empty() || !piece.bed.seepage.empty()) {
        piece.bed.seepage.resize(mesh.triangles.size());
        std::ranges::copy_backward(cell.bed.seepage, piece.bed.seepage.end());
    }
    piece.firstTriangles.push_back(mesh.triangles.size());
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

Piece joinPiece(const CellShape& body, const std::vector<AttachedSeam>& seams) {
    // A seam whose section did not survive in both outlines is solved as water by itself.
    std::vector<int> bodySections;
    std::vector<int> innerSections;
    for (const AttachedSeam& seam : seams) {
        const bool inSeam = findSection(seam.shape.outline, seam.section) >= 0;
        bodySections.push_back(inSeam ? findSection(body.outline, seam.section) : -1);
        if (bodySections.back() >= 0) {
            innerSections.push_back(bodySections.back());
        }
    }
    Piece piece{.bed = {.crossSection = body.bed.crossSection},
                .gauges = body.outline.gauges,
                .firstTriangles = {0},
                .isTerminalLake = !body.outline.terminalLake.segments().empty()};
    for (Gauge& gauge : piece.gauges) {
        gauge.discharge -= seepageAcross(body.bed, gauge.section);
    }
    std::vector<BoundaryEdge> boundary;
    appendCell(piece, boundary, body, {}, innerSections);
    for (std::size_t index = 0; index < seams.size(); ++index) {
        const auto& [shape, section] = seams[index];
        if (bodySections[index] >= 0) {
            appendCell(piece, boundary, shape, sectionVertices(body, bodySections[index]),
                       {findSection(shape.outline, section)});
        } else {
            appendCell(piece, boundary, shape, {}, {});
        }
    }
    piece.rings = traceRings(piece.bed.mesh, boundary);
    return piece;
}

} // namespace thalweg
