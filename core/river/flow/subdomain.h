#pragma once

#include "bed/bed.h"

namespace thalweg {

struct CellShape {
    const Outline& outline;
    const Bed& bed;
};

struct BoundaryEdge {
    int from = 0;
    int to = 0;
    bool isBank = true;
    double inflow = 0;
    bool isOnObstacle = false;
};

/// The water lies to the left of each edge.
struct BoundaryRing {
    std::vector<BoundaryEdge> edges;
    bool isIsland = false;
};

/// One subdomain of the overlapping domain decomposition: a body and its overlaps, as one mesh.
/// Each is solved once, by itself. An overlap also belongs to the subdomain on its other side, and
/// `blendOverlap` blends the two solutions.
struct Subdomain {
    Bed bed;
    std::vector<BoundaryRing> rings;
    std::vector<Gauge> gauges; ///< Their discharges are those that ψ alone must carry.
    /// The index of each cell's first triangle, followed by the number of triangles.
    std::vector<std::size_t> firstTriangles;
    bool isTerminalLake = false;
};

/// An overlap, and which of its two sections it shares with the body.
struct AttachedOverlap {
    CellShape shape;
    Segment section;
};

Subdomain joinSubdomain(const CellShape& body, const std::vector<AttachedOverlap>& overlaps);

} // namespace thalweg
