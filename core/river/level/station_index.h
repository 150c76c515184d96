#pragma once

#include "banks/layout.h"
#include "geometry/contour.h"

namespace thalweg {

/// Finds the nearest place on any course of a layout.
class StationIndex {
public:
    explicit StationIndex(const BankLayout& layout) {
        std::vector<Segment> lines;
        for (int course = 0; course < std::ssize(layout.courses); ++course) {
            for (int station = 0; station < layout.courses[course].last(); ++station) {
                intervals_.push_back({course, station});
                lines.push_back(layout.courses[course].interval(station));
            }
        }
        lines_ = SegmentIndex(std::move(lines));
    }

    struct Place {
        StationRef interval;
        double fraction = 0;
        double distance = 0;
    };

    /// The layout must have a course.
    Place nearest(Point point) const {
        const SegmentHit hit = lines_.nearest(point);
        return {intervals_[hit.segment], hit.fraction, hit.distance};
    }

private:
    std::vector<StationRef> intervals_;
    SegmentIndex lines_;
};

/// Traces shores on a lattice as fine as `spacing`, or as much coarser as their size needs.
inline std::vector<Polygon> traceAtMost(const std::function<double(Point)>& depthAt,
                                        const std::vector<Point>& seeds, double spacing) {
    constexpr std::size_t mostPoints = 4'000'000;
    for (;; spacing *= 2) {
        if (auto shores = traceShores(depthAt, seeds, spacing, mostPoints)) {
            return std::move(*shores);
        }
    }
}

} // namespace thalweg
