#pragma once

// A pixel belongs to a shape when its centre does. A centre on a shared edge goes to exactly one
// of the two shapes. Each function calls `visit(row, firstColumn, endColumn)` for the runs of
// pixels that lie within the window.

#include "base/pixel_grid.h"
#include "geometry/polygon.h"

#include <array>

namespace thalweg {
namespace scan {

inline int firstAtOrAfter(double coordinate, int count) {
    const double clamped = std::clamp(coordinate, 0.0, static_cast<double>(count));
    const int whole = static_cast<int>(clamped);
    return whole + (whole < clamped ? 1 : 0);
}

/// Both shapes that fraction an edge must name its upper end first, so that they round alike.
struct Edge {
    Edge(Point upperEnd, Point lowerEnd)
        : upper(upperEnd), slope((lowerEnd.x - upper.x) / (lowerEnd.y - upper.y)) {}

    double columnAt(int row) const { return upper.x + slope * (row - upper.y); }

    Point upper;
    double slope;
};

} // namespace scan

template <typename Visit>
void scanTriangle(std::array<Point, 3> corners, const Window& window, Visit visit) {
    if (!boundsOf(corners).touches(window.bounds())) {
        return;
    }
    std::ranges::transform(corners, corners.begin(),
                           [&](Point corner) { return window.toPixels(corner); });
    for (const int first : {0, 1, 0}) {
        if (corners[first + 1].y < corners[first].y) {
            std::swap(corners[first], corners[first + 1]);
        }
    }
    const auto [top, middle, bottom] = corners;
    const std::array edges{scan::Edge(top, bottom), scan::Edge(top, middle),
                           scan::Edge(middle, bottom)};
    const int endRow = scan::firstAtOrAfter(bottom.y, window.rows);
    for (int row = scan::firstAtOrAfter(top.y, window.rows); row < endRow; ++row) {
        const double one = edges[0].columnAt(row);
        const double other = edges[row < middle.y ? 1 : 2].columnAt(row);
        visit(row, scan::firstAtOrAfter(std::min(one, other), window.columns),
              scan::firstAtOrAfter(std::max(one, other), window.columns));
    }
}

/// The edges form closed rings that are filled by the even-odd rule.
template <typename Visit>
void scanRings(std::span<const Segment> edges, const Window& window, Visit visit) {
    std::vector<std::pair<int, double>> crossings;
    for (const Segment& edge : edges) {
        Point upper = window.toPixels(edge.start);
        Point lower = window.toPixels(edge.end);
        if (upper.y > lower.y) {
            std::swap(upper, lower);
        }
        const int endRow = scan::firstAtOrAfter(lower.y, window.rows);
        for (int row = scan::firstAtOrAfter(upper.y, window.rows); row < endRow; ++row) {
            crossings.emplace_back(row, scan::Edge(upper, lower).columnAt(row));
        }
    }
    std::ranges::sort(crossings);
    for (std::size_t index = 0; index + 1 < crossings.size(); index += 2) {
        visit(crossings[index].first, scan::firstAtOrAfter(crossings[index].second, window.columns),
              scan::firstAtOrAfter(crossings[index + 1].second, window.columns));
    }
}

} // namespace thalweg
