#include "bed/mesh_window.h"

#include "base/memory.h"

#include <unordered_map>

namespace thalweg {
namespace {

/// A window is seen only during a drag, so a large one has triangles that grow quickly.
constexpr std::size_t mostFineWindowEdges = 400;
constexpr double coarseGrading = 0.7;
/// The window round a changed obstacle reaches this many times its size beyond it.
constexpr double obstacleSizes = 1.25;

/// An outline's vertices, numbered as in its mesh.
struct NumberedOutline {
    explicit NumberedOutline(const Outline& outline) {
        outline.forEachEdge([&](const OutlineVertex& vertex, const OutlineVertex&, int, int to) {
            vertices.push_back(&vertex);
            nexts.push_back(to);
        });
        twins.resize(vertices.size(), -1);
    }

    int count() const { return static_cast<int>(vertices.size()); }
    bool sharesEdge(int from, const NumberedOutline& other) const {
        return twins[from] >= 0 && other.nexts[twins[from]] == twins[nexts[from]];
    }

    std::vector<const OutlineVertex*> vertices;
    std::vector<int> nexts;
    std::vector<int> twins; ///< The vertex of the other outline at the same place, or -1.
};

void pairVertices(NumberedOutline& first, NumberedOutline& second) {
    const auto hash = [](Point point) {
        return hashOf(point);
    };
    std::unordered_map<Point, int, decltype(hash)> numbers(first.count(), hash);
    for (int vertex = 0; vertex < first.count(); ++vertex) {
        numbers.emplace(first.vertices[vertex]->position, vertex);
    }
    for (int vertex = 0; vertex < second.count(); ++vertex) {
        if (const auto twin = numbers.extract(second.vertices[vertex]->position)) {
            second.twins[vertex] = twin.mapped();
            first.twins[twin.mapped()] = vertex;
        }
    }
}

/// Adds a box round each run of edges that the other outline lacks.
void addChanges(const NumberedOutline& own, const NumberedOutline& other, double shoreMetres,
                std::vector<Box>& boxes) {
    Box run;
    double shoreShift = 0;
    for (int from = 0; from < own.count(); ++from) {
        const bool isChanged = !own.sharesEdge(from, other);
        if (isChanged) {
            run.add(own.vertices[from]->position);
            run.add(own.vertices[own.nexts[from]]->position);
            shoreShift = own.vertices[from]->isOnObstacle ? shoreShift : shoreMetres;
        }
        if (!run.empty() && (!isChanged || own.nexts[from] != from + 1)) {
            const double size = std::max(run.size().x, run.size().y);
            boxes.push_back(
                run.grown(std::min(obstacleSizes * size, shoreShift > 0 ? shoreShift : infinity)));
            run = {};
            shoreShift = 0;
        }
    }
}

std::vector<bool> trianglesTouching(const Bed& bed, const std::vector<Box>& boxes) {
    std::vector<bool> touches(bed.mesh.triangles.size());
    for (const Box& box : boxes) {
        bed.forTrianglesNear(box, [&](std::size_t triangle) {
            touches[triangle] =
                touches[triangle] || boundsOf(bed.mesh.corners(triangle)).touches(box);
        });
    }
    return touches;
}

/// The sides of the dropped triangles that no other dropped one shares, in the old mesh's numbers.
/// The mesh begins with some vertices of its outline.
std::vector<MeshWindow::Edge> sidesRound(const TriangleMesh& mesh, int outlineCount,
                                         const std::vector<int>& kept,
                                         const std::vector<int>& dropped) {
    std::vector<std::uint8_t> mayBeOnRim(mesh.vertices.size());
    std::fill_n(mayBeOnRim.begin(), outlineCount, 1);
    for (const int triangle : kept) {
        for (const int vertex : mesh.triangles[triangle]) {
            mayBeOnRim[vertex] = 1;
        }
    }
    std::vector<MeshWindow::Edge> sides;
    for (const int triangle : dropped) {
        for (int side = 0; side < 3; ++side) {
            const int from = mesh.triangles[triangle][side];
            const int to = mesh.triangles[triangle][(side + 1) % 3];
            if (mayBeOnRim[from] != 0 && mayBeOnRim[to] != 0) {
                sides.push_back({from, to, 3 * triangle + side});
            }
        }
    }
    const auto ends = [](const MeshWindow::Edge& edge) {
        return std::pair(std::min(edge.from, edge.to), std::max(edge.from, edge.to));
    };
    std::ranges::sort(sides, {}, ends);
    std::vector<MeshWindow::Edge> lone;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        if (side + 1 < sides.size() && ends(sides[side]) == ends(sides[side + 1])) {
            ++side;
        } else {
            lone.push_back(sides[side]);
        }
    }
    return lone;
}

std::vector<std::vector<MeshWindow::Edge>> chained(const std::vector<MeshWindow::Edge>& edges) {
    std::unordered_multimap<int, MeshWindow::Edge> byStart;
    for (const MeshWindow::Edge& edge : edges) {
        byStart.emplace(edge.from, edge);
    }
    std::vector<std::vector<MeshWindow::Edge>> rims;
    for (const MeshWindow::Edge& first : edges) {
        std::vector<MeshWindow::Edge> rim;
        for (int vertex = first.from; auto next = byStart.extract(vertex);) {
            vertex = rim.emplace_back(next.mapped()).to;
            if (vertex == first.from) {
                rims.push_back(std::move(rim));
                break;
            }
        }
    }
    return rims;
}

/// Meshes the rims, which come in joined numbers and leave in those of the window's own mesh.
void fillRims(MeshWindow& window) {
    std::vector<Ring> rings;
    // Where two rims touch, the mesh uses the later of their two vertices.
    std::unordered_map<int, int> ownOfJoined;
    for (const auto& rim : window.rims) {
        Ring& ring = rings.emplace_back();
        for (const MeshWindow::Edge& edge : rim) {
            ring.push_back(window.joinedVertices[edge.from]);
            ownOfJoined[edge.from] = static_cast<int>(window.joinedOfOwn.size());
            window.joinedOfOwn.push_back(edge.from);
        }
    }
    const bool isLarge = window.joinedOfOwn.size() > mostFineWindowEdges;
    window.mesh = gradedMesh(rings, infinity, {}, isLarge ? coarseGrading : usualGrading);
    for (const Point point : std::span(window.mesh.vertices).subspan(window.joinedOfOwn.size())) {
        window.joinedOfOwn.push_back(static_cast<int>(window.joinedVertices.size()));
        window.joinedVertices.push_back(point);
    }
    for (auto& rim : window.rims) {
        for (MeshWindow::Edge& edge : rim) {
            edge.from = ownOfJoined.at(edge.from);
            edge.to = ownOfJoined.at(edge.to);
        }
    }
}

void numberVertices(const NumberedOutline& former, const TriangleMesh& formerMesh,
                    const NumberedOutline& own, MeshWindow& window) {
    for (const OutlineVertex* vertex : own.vertices) {
        window.joinedVertices.push_back(vertex->position);
    }
    window.joinedVertices.insert(window.joinedVertices.end(),
                                 formerMesh.vertices.begin() + former.count(),
                                 formerMesh.vertices.end());
    window.joinedOfFormer = former.twins;
    window.joinedOfFormer.resize(formerMesh.vertices.size());
    std::iota(window.joinedOfFormer.begin() + former.count(), window.joinedOfFormer.end(),
              own.count());
}

Triangle renumbered(const Triangle& triangle, const std::vector<int>& numbers) {
    return {numbers[triangle[0]], numbers[triangle[1]], numbers[triangle[2]]};
}

} // namespace

std::size_t MeshWindow::bytes() const {
    return bytesOf(mesh.vertices, mesh.triangles, keptTriangles, joinedVertices, joinedOfFormer,
                   joinedOfOwn);
}

MeshWindow windowBetween(const Outline& former, const Bed& formerBed, const Outline& outline,
                         double shoreMetres) {
    NumberedOutline before(former);
    NumberedOutline after(outline);
    pairVertices(before, after);
    std::vector<Box> boxes;
    addChanges(before, after, shoreMetres, boxes);
    addChanges(after, before, shoreMetres, boxes);

    MeshWindow window;
    numberVertices(before, formerBed.mesh, after, window);
    std::vector<int> dropped;
    for (int triangle = 0; const bool isDropped : trianglesTouching(formerBed, boxes)) {
        (isDropped ? dropped : window.keptTriangles).push_back(triangle++);
    }
    std::vector<MeshWindow::Edge> edges;
    for (const auto& [from, to, side, inflow] :
         sidesRound(formerBed.mesh, before.count(), window.keptTriangles, dropped)) {
        if (from >= before.count() || before.nexts[from] != to || before.sharesEdge(from, after)) {
            edges.push_back({window.joinedOfFormer[from], window.joinedOfFormer[to], side});
        }
    }
    for (int from = 0; from < after.count(); ++from) {
        if (!after.sharesEdge(from, before)) {
            edges.push_back({from, after.nexts[from], -1, after.vertices[from]->totalInflow()});
        }
    }
    window.rims = chained(edges);
    fillRims(window);
    return window;
}

Bed joinedBed(const MeshWindow& window, const Bed& former, const Bed& own) {
    Bed bed{{window.joinedVertices}, former.crossSection};
    const std::size_t count = window.keptTriangles.size() + own.depths.size();
    bed.mesh.triangles.reserve(count);
    bed.depths.reserve(count);
    for (const int triangle : window.keptTriangles) {
        bed.mesh.triangles.push_back(
            renumbered(former.mesh.triangles[triangle], window.joinedOfFormer));
        bed.depths.push_back(former.depths[triangle]);
        if (!former.seepage.empty()) {
            bed.seepage.push_back(former.seepage[triangle]);
        }
    }
    for (const Triangle& triangle : own.mesh.triangles) {
        bed.mesh.triangles.push_back(renumbered(triangle, window.joinedOfOwn));
    }
    bed.depths.insert(bed.depths.end(), own.depths.begin(), own.depths.end());
    bed.seepage.resize(former.seepage.empty() ? 0 : count);

    bed.halfWidths.resize(bed.mesh.vertices.size(), 1);
    bed.isGround.resize(former.isGround.empty() ? 0 : bed.mesh.vertices.size());
    for (const auto& [part, numbers] :
         {std::pair(&own, &window.joinedOfOwn), std::pair(&former, &window.joinedOfFormer)}) {
        for (std::size_t vertex = 0; vertex < numbers->size(); ++vertex) {
            if (const int joined = (*numbers)[vertex]; joined >= 0) {
                bed.halfWidths[joined] = part->halfWidths[vertex];
                if (!bed.isGround.empty() && !part->isGround.empty()) {
                    bed.isGround[joined] = part->isGround[vertex];
                }
            }
        }
    }
    bed.runBounds = runBoundsOf(bed.mesh);
    return bed;
}

} // namespace thalweg
