#pragma once

#include "channel/bed.h"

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

/// The water that one solve covers: a body and its seams, as one mesh. Each seam also belongs to
/// the piece on its other side.
struct Piece {
    Bed bed;
    std::vector<BoundaryRing> rings;
    std::vector<Gauge> gauges; ///< With what the stream function must carry through them.
    /// Where each cell's triangles start, and then their total.
    std::vector<std::size_t> firstTriangles;
    bool isTerminalLake = false;
};

/// A seam, and which of its two sections it shares with the body.
struct AttachedSeam {
    CellShape shape;
    Segment section;
};

Piece joinPiece(const CellShape& body, const std::vector<AttachedSeam>& seams);

} // namespace thalweg
