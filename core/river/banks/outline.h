#pragma once

#include "banks/layout.h"

namespace thalweg {

enum class EdgeKind {
    Bank,
    Open,    ///< An inlet or an outlet.
    Section, ///< Shared with the next cell.
};

/// A vertex of an outline, and the edge that follows it.
struct OutlineVertex {
    Point position;
    EdgeKind kind = EdgeKind::Bank;
    int section = -1;  ///< For a section's edge, the number of that section in the outline.
    double inflow = 0; ///< m³/s into the cell through the edge.
    /// These m³/s also cross a bank's edge in the stream function, but the bed's flow cancels them
    /// there. `seepage` really passes through the bed nearby, and `evaporation`, which is negative,
    /// through the surface of a terminal lake.
    double seepage = 0;
    double evaporation = 0;
    double depth = 1; ///< The mean depth of the channel beside it.
    /// Water that is wider than this, such as a lake, is deeper in proportion.
    double deepensBeyond = 1e9;
    /// The edge is a bank that belongs to an obstacle.
    bool isOnObstacle = false;

    double totalInflow() const { return inflow + seepage + evaporation; }
    bool isShore() const { return kind == EdgeKind::Bank && !isOnObstacle; }
};

/// The water lies to the left of each edge.
struct OutlineRing {
    std::vector<OutlineVertex> vertices;
    int outer = 0; ///< The number of the outer ring that encloses this one, or its own.

    Ring points() const;
    /// Whether the ring encloses only obstacles.
    bool isObstacle() const { return std::ranges::all_of(vertices, &OutlineVertex::isOnObstacle); }
};

/// A discharge that must pass between two banks, which fixes how a river divides round an island.
struct Gauge {
    Segment section; ///< From the left bank to the right.
    double discharge = 0;
};

/// The banks of one cell, and the water that crosses them. Total inflows sum to zero.
struct Outline {
    std::vector<OutlineRing> rings;
    std::vector<Segment> sections; ///< From the left bank to the right.
    std::vector<Gauge> gauges;     ///< The most reliable gauge comes first.
    /// For a strip, the inner vertices of a mesh that follows the channel.
    std::vector<Point> innerPoints;
    /// For any other cell, the sections of each structure in it, which its mesh must follow.
    std::vector<std::vector<Segment>> structureRows;
    /// For such a cell too, the vertices that follow its steps, and how far others keep from them.
    std::vector<Point> stepPoints;
    double stepClearance = 0;
    double longestEdge = infinity;
    FinePoints finePoints;
    SegmentIndex banks;
    /// The shores of the lakes through whose surface `evaporation` leaves.
    SegmentIndex terminalLake;

    /// Calls `visit(vertex, next, from, to)` for each edge. `from` and `to` are the numbers of its
    /// ends in a mesh of the outline.
    template <typename Visit>
    void forEachEdge(Visit visit) const {
        int first = 0;
        for (const OutlineRing& ring : rings) {
            const int count = static_cast<int>(ring.vertices.size());
            for (int index = 0; index < count; ++index) {
                const int next = (index + 1) % count;
                visit(ring.vertices[index], ring.vertices[next], first + index, first + next);
            }
            first += count;
        }
    }

    std::vector<Ring> polygonRings() const;

    std::vector<Ring> obstacleRings() const;
    std::size_t bytes() const;
};

/// Every section is divided into this many edges, alike in the cells on either side.
inline constexpr int edgesPerSection = 4;
inline constexpr int edgesPerFineSection = 32;

/// Returns a cell's outline, with edges short enough for a mesh to use as they are.
Outline outlineOf(const BankLayout& layout, const Cell& cell);

} // namespace thalweg
