#pragma once

#include "banks/overlaps.h"
#include "base/hash.h"
#include "geometry/triangle_mesh.h"
#include "obstacles/obstacle.h"

namespace thalweg {

struct BankSettings {
    double smoothing = 1; ///< Scales how much the centre lines are smoothed.
    double rounding = 1;  ///< How far a corner is rounded, in widths of the narrower channel.
    std::shared_ptr<const ChannelDesign> design; ///< Without one, every channel is plain.
};

/// A region of water that is outlined and meshed by itself. Cells share no water, and meet only
/// along straight sections across a channel. Each is an overlap, or a body between overlaps.
struct Cell {
    std::vector<Span> spans;
    std::vector<Polygon> areas;   ///< The cell's mapped water.
    std::vector<Ring> islands;    ///< The drawn islands, to be cut out of its water.
    std::vector<Ring> bars;       ///< The dry bars in mid-channel, which are cut out likewise.
    std::vector<ChannelDab> dabs; ///< The touches of the Channel brush on its rocks and banks.
    Obstacles obstacles;
    bool isOverlap = false;
    /// Whether the cell is one plain ribbon between two sections.
    bool isStrip = false;
    /// A body lists its overlaps. An overlap lists its two bodies, the upstream one first.
    std::vector<int> neighbours;
    Box bounds;        ///< These hold its water, and the dry bars beside that.
    double widest = 0; ///< The greatest width of its water, roughly.
    /// Whether something beside its banks shapes its bed: a structure, a brush or the ground.
    bool isShaped = false;
    bool isNatural = false;        ///< Some of its channel or its shore is not plain.
    double longestEdge = infinity; ///< Its mesh is at least this fine.
    FinePoints finePoints;         ///< Its mesh is finer at those of these that are in its water.
    /// The key covers all that the cell's outline depends on, and nothing outside the cell.
    Key key = 0;
    Key bareKey = 0; ///< The same key, leaving out the obstacles.
    /// In a draft, the cell from before the edit whose flow it keeps outside a window, or -1.
    int former = -1;
};

/// All of a network's water, divided into cells that can be worked on one at a time.
struct BankLayout {
    BankSettings settings;
    Courses courses;
    std::vector<Cell> cells;
    BoxIndex cellBounds;
    /// For each reach, the span of its stations. The first station belongs to the reach above, if
    /// that is on the same course. A culvert has no span.
    std::vector<std::optional<Span>> ofReaches;
    std::shared_ptr<const ObstacleSet> obstacles = std::make_shared<ObstacleSet>();
    Obstacles dams; ///< The obstacles that are left out because no water could pass them.
    Problems problems;

    const Station& station(int course, int index) const { return courses[course].stations[index]; }
    std::span<const Station> stations(const Span& span) const {
        return {&station(span.course, span.first), &station(span.course, span.last) + 1};
    }
    bool startsAtSection(const Span& span) const { return span.first > 0; }
    bool endsAtSection(const Span& span) const { return span.last < courses[span.course].last(); }
    /// Returns the course's outlet, if the span ends a course that joins no other.
    std::optional<Outlet> outletOf(const Span& span) const {
        const Course& course = courses[span.course];
        return endsAtSection(span) || course.joins ? std::nullopt : std::optional(course.outlet);
    }
    /// Within this distance of a cell, the nearest bank to its water may be another cell's.
    double longestSection(const Cell& cell) const;
    /// The interval nearest to a point, of any water within `range` metres of it.
    std::optional<StationRef> nearestInterval(Point point, double range) const;
    Box bounds() const;
    std::size_t bytes() const;
};

/// Throws if the network needs more than `mostStations`.
BankLayout
layOutBanks(const Hydraulics& hydraulics, const BankSettings& settings = {},
            const std::stop_token& stop = {},
            std::shared_ptr<const ObstacleSet> obstacles = std::make_shared<ObstacleSet>());

inline constexpr double mostStations = 1e8;

} // namespace thalweg
