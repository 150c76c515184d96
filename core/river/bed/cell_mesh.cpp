#include "bed/cell_mesh.h"

#include <functional>

namespace thalweg {
namespace {

constexpr int edgesAlongRow = 16;

Ring bandBetween(const std::vector<Segment>& rows) {
    Ring band;
    std::ranges::transform(rows, std::back_inserter(band), &Segment::end);
    std::transform(rows.rbegin(), rows.rend(), std::back_inserter(band),
                   std::mem_fn(&Segment::start));
    return band;
}

void followSteps(const Outline& outline, const SegmentIndex& edges, std::vector<Point>& inner) {
    std::vector<Box> rooms;
    std::vector<Point> added;
    for (const Point point : outline.stepPoints) {
        if (edges.encloses(point) && edges.nearest(point).distance > outline.stepClearance) {
            added.push_back(point);
            rooms.push_back(boxAround(point, outline.stepClearance));
        }
    }
    const BoxIndex taken(rooms);
    std::erase_if(inner, [&](Point point) { return !taken.touching({point, point}).empty(); });
    inner.insert(inner.end(), added.begin(), added.end());
}

FinePoints finePointsIn(const Outline& outline) {
    FinePoints fine = outline.finePoints;
    const SegmentIndex edges(fine.points.empty() ? std::vector<Segment>()
                                                 : edgesOf(outline.polygonRings()));
    std::erase_if(fine.points, [&](Point point) {
        const SegmentHit hit = edges.nearest(point);
        return !hit || !edges.encloses(point) ||
               hit.distance < std::max(fine.spacing, edges[hit.segment].length()) / 2;
    });
    return fine;
}

/// Puts lines of vertices along each step and the rows of each structure, in place of those nearby.
TriangleMesh followingRows(const TriangleMesh& mesh, const Outline& outline) {
    const std::vector<Ring> rings = outline.polygonRings();
    const SegmentIndex edges(edgesOf(rings));
    std::vector<Point> inner(mesh.vertices.begin() + std::ssize(edges.segments()),
                             mesh.vertices.end());
    followSteps(outline, edges, inner);
    for (const std::vector<Segment>& rows : outline.structureRows) {
        const Ring band = bandBetween(rows);
        const double step = rows.front().length() / edgesAlongRow;
        std::erase_if(inner, [&](Point point) {
            return encloses(band, point) || distanceToRing(band, point) < step / 3;
        });
    }
    for (const std::vector<Segment>& rows : outline.structureRows) {
        for (const Segment& row : rows) {
            const double clearance = std::min(0.1, row.length() / edgesAlongRow / 3);
            for (int step = 1; step < edgesAlongRow; ++step) {
                const Point point = row.at(static_cast<double>(step) / edgesAlongRow);
                if (edges.encloses(point) && edges.nearest(point).distance > clearance) {
                    inner.push_back(point);
                }
            }
        }
    }
    return triangulate(rings, inner);
}

} // namespace

TriangleMesh meshOf(const Outline& outline) {
    if (!outline.innerPoints.empty()) {
        return triangulate(outline.polygonRings(), outline.innerPoints);
    }
    // The current fades within a terminal lake, so its middle needs small triangles too.
    constexpr double edgesAcrossTerminalLake = 40;
    const Box lake = outline.terminalLake.bounds();
    const double inLake =
        lake.empty() ? infinity : std::max(lake.size().x, lake.size().y) / edgesAcrossTerminalLake;
    const TriangleMesh mesh = gradedMesh(
        outline.polygonRings(), std::min(inLake, outline.longestEdge), finePointsIn(outline));
    return outline.structureRows.empty() && outline.stepPoints.empty()
               ? mesh
               : followingRows(mesh, outline);
}

} // namespace thalweg
