#pragma once

#include "banks/layout.h"

namespace thalweg {

/// The centre lines within one cell, for finding which of them a piece of bank belongs to.
class CellLines {
public:
    CellLines(const BankLayout& layout, const Cell& cell);

    /// The part of one reach that lies in the cell.
    struct Run {
        std::span<const Station> stations;
        int firstInterval = 0;
    };

    /// A point on a centre line.
    struct Place {
        int run = 0;
        StationRef interval;
        double fraction = 0;
    };

    bool empty() const { return runs_.empty(); }
    const std::vector<Run>& runs() const { return runs_; }
    const SegmentIndex& centres() const { return centres_; }
    double narrowest() const { return narrowest_; }

    /// Returns the place whose ribbon comes nearest to a point. Beside a river, that place is on
    /// the river even if a creek's centre line is nearer.
    Place placeBeside(Point point) const;

    /// Returns a station with the width and depth at `placeBeside(point)`.
    Station stationBeside(Point point) const;
    /// The station at the start of a place's interval, or with a `step` of 1 at its end.
    const Station& stationAt(const Place& place, int step = 0) const {
        return layout_.station(place.interval.course, place.interval.station + step);
    }
    /// Whether a point at a place lies between two rows of a structure, and within their banks.
    bool isOnStructure(const Place& place, Point point) const;

    /// The least width among the ribbons whose banks pass through a point.
    double narrowestAt(Point point) const;
    /// The rounding that the user has set on a bank that passes through a point.
    std::optional<double> roundingAt(Point point) const;

private:
    double widthAt(int interval, double fraction) const;

    const BankLayout& layout_;
    std::vector<Run> runs_;
    std::vector<Place> places_; ///< The start of each interval.
    SegmentIndex centres_;
    double narrowest_ = infinity;
    double widest_ = 0;
};

} // namespace thalweg
