#include "editing/line_change.h"

#include "geometry/polyline.h"

namespace thalweg {
namespace {

constexpr double unmovedMetres = 0.05;

/// A point of the old copy, and how far along the new one it has come to lie.
struct KeptPoint {
    Point was;
    double along = 0;
    bool hasStayed = true;
    bool followsChange = false; ///< The copies differ between the point before and this one.
};

/// Returns the ends, and all the points between them that lie on both copies.
std::vector<KeptPoint> keptPointsOf(const Polyline& was, const MeasuredLine& now) {
    constexpr double mostSteps = 2000;
    const double step = std::max(2.0, lengthOf(was) / mostSteps);
    const Polyline dense = densified(was, step);
    std::vector<KeptPoint> kept;
    bool hasSkipped = false;
    for (const Point& point : dense) {
        const bool isEnd = &point == &dense.front() || &point == &dense.back();
        const double along = !isEnd ? now.alongNearest(point) : kept.empty() ? 0 : now.length();
        const bool hasStayed = distance(now.pointAt(along), point) < unmovedMetres;
        if (kept.empty()) {
            kept.push_back({point, along, hasStayed});
        } else if (isEnd || (hasStayed && along > kept.back().along && along < now.length())) {
            const bool isLonger = along - kept.back().along > 2 * step;
            kept.push_back({point, along, hasStayed,
                            hasSkipped || isLonger || !hasStayed || !kept.back().hasStayed});
            hasSkipped = false;
        } else {
            hasSkipped = true;
        }
    }
    return kept;
}

/// Puts a stretch of the new copy into the line, shifted so that it meets it at both ends.
Polyline spliced(const MeasuredLine& line, const Polyline& stretch, const KeptPoint& first,
                 const KeptPoint& last) {
    const double from = line.alongNearest(first.was);
    const double to = std::max(from, line.alongNearest(last.was));
    // An end that has been moved is the line's own end, unless the line goes on far beyond.
    const bool keepsHead = first.hasStayed || from > 2 * distance(first.was, stretch.front()) + 10;
    const bool keepsTail =
        last.hasStayed || line.length() - to > 2 * distance(last.was, stretch.back()) + 10;
    const Point headShift = first.hasStayed ? line.pointAt(from) - stretch.front() : Point();
    const Point tailShift = last.hasStayed ? line.pointAt(to) - stretch.back() : Point();
    Polyline points = keepsHead ? line.between(0, from) : Polyline();
    const MeasuredLine measured(stretch);
    for (std::size_t index = 0; index < stretch.size(); ++index) {
        points.push_back(stretch[index] + mix(headShift, tailShift,
                                              measured.distances()[index] / measured.length()));
    }
    std::ranges::copy(keepsTail ? line.between(to, line.length()) : Polyline(),
                      std::back_inserter(points));
    const Point end = keepsTail ? line.points().back() : points.back();
    const auto areOne = [](Point one, Point other) {
        return distance(one, other) < unmovedMetres;
    };
    points.erase(std::unique(points.begin(), points.end(), areOne), points.end());
    points.back() = end;
    return points;
}

} // namespace

Polyline changedLike(Polyline line, const Polyline& was, const Polyline& now) {
    const MeasuredLine changed(now);
    const std::vector<KeptPoint> kept = keptPointsOf(was, changed);
    for (std::size_t first = 0, last = 1; last < kept.size(); ++last) {
        if (!kept[last].followsChange) {
            first = last;
        } else if (last + 1 == kept.size() || !kept[last + 1].followsChange) {
            line = spliced(MeasuredLine(line), changed.between(kept[first].along, kept[last].along),
                           kept[first], kept[last]);
        }
    }
    return line;
}

} // namespace thalweg
