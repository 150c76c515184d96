#include "tools/sketch.h"

#include "editing/curves.h"
#include "geometry/polyline.h"

namespace thalweg {

void Sketch::add(Point point, const Pointer& pointer) {
    if (points_.empty() || distance(point, points_.back()) > pointer.hitRange() / 3) {
        points_.push_back(point);
    }
}

void Sketch::extend(const Pointer& pointer) {
    if (points_.empty() || distance(pointer.map, points_.back()) > 2.5 * pointer.hitRange()) {
        points_.push_back(pointer.map);
    }
}

bool Sketch::removeLast() {
    if (points_.empty()) {
        return false;
    }
    points_.pop_back();
    return true;
}

Polyline Sketch::pointsWith(std::optional<Point> next) const {
    Polyline points = points_;
    if (next && std::ranges::count(points, *next) == 0) {
        points.push_back(*next);
    }
    return points;
}

Polyline Sketch::curve(bool isClosed, std::optional<Point> next) const {
    constexpr int stepsPerSpan = 6;
    Polyline points = pointsWith(next);
    if (points.size() < 3) {
        return points;
    }
    return isClosed ? splineThrough(points, stepsPerSpan, true) : lineThrough(knotsAt(points));
}

void Sketch::mark(bool isClosed, std::optional<Point> next, Marks& marks) const {
    if (points_.empty()) {
        return;
    }
    if (isClosed) {
        marks.addRing(curve(true, next), Ink::Selected);
    } else {
        marks.lines.push_back({curve(false, next), Ink::Selected});
    }
    for (const Point point : points_) {
        marks.handles.push_back({point});
    }
}

} // namespace thalweg
