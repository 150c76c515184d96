#pragma once

#include "banks/seams.h"
#include "base/hash.h"
#include "shapes/obstacle.h"

namespace thalweg {

struct BankSettings {
    double smoothing = 1; ///< Scales how much the centre lines are smoothed.
    double rounding = 1;  ///< How far a corner is rounded, in widths of the narrower channel.
};

/// A region of water that is outlined and meshed by itself. Cells do not overlap, and meet only
/// along straight sections across a channel. Each is a seam, or a body that seams bound.
struct Cell {
    std::vector<Span> spans;
    std::vector<Polygon> areas; ///< Its mapped water.
    std::vector<Ring> islands;  ///< Drawn by hand, and to be taken out of its water.
    Obstacles obstacles;
    Obstacles surplusObstacles; ///< Past the limit, so they do not turn the water.
    bool isSeam = false;
    /// One plain ribbon between two sections.
    bool isStrip = false;
    /// A body's seams; or a seam's two bodies, the upstream one first.
    std::vector<int> neighbours;
    Box bounds;
    double widest = 0; ///< The greatest width of its water, roughly.
    /// Covers all that its outline depends on, and nothing outside the cell.
    Key key = 0;
    Key bareKey = 0; ///< The same, but for its obstacles.
};

/// All of a network's water, divided into cells that can be worked on one at a time.
struct BankLayout {
    BankSettings settings;
    Courses courses;
    std::vector<Cell> cells;
    BoxIndex cellBounds;
    /// For each reach, its stations. The first belongs to the reach above, if that is on the same
    /// course. A culvert has none.
    std::vector<std::optional<Span>> ofReaches;
    std::shared_ptr<const ObstacleSet> obstacles = std::make_shared<ObstacleSet>();
    Obstacles dams; ///< Those that are in no cell, because no water could pass them.
    Problems problems;

    const Station& station(int course, int index) const { return courses[course].stations[index]; }
    std::span<const Station> stations(const Span& span) const {
        return {&station(span.course, span.first), &station(span.course, span.last) + 1};
    }
    bool startsAtSection(const Span& span) const { return span.first > 0; }
    bool endsAtSection(const Span& span) const { return span.last < courses[span.course].last(); }
    /// Nothing unless the span ends its course, and that joins no other.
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
