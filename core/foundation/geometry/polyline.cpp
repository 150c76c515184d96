#include "geometry/polyline.h"

namespace thalweg {

double lengthOf(std::span<const Point> line) {
    double length = 0;
    for (std::size_t index = 1; index < line.size(); ++index) {
        length += distance(line[index - 1], line[index]);
    }
    return length;
}

std::vector<Segment> segmentsOf(std::span<const Point> line) {
    std::vector<Segment> segments;
    for (std::size_t index = 1; index < line.size(); ++index) {
        segments.push_back({line[index - 1], line[index]});
    }
    return segments;
}

double distanceToLine(std::span<const Point> line, Point point) {
    double nearest = distance(line.front(), point);
    for (std::size_t end = 1; end < line.size(); ++end) {
        nearest = std::min(nearest, Segment{line[end - 1], line[end]}.distanceTo(point));
    }
    return nearest;
}

Polyline densified(std::span<const Point> line, double step) {
    Polyline points{line.front()};
    for (const Segment& segment : segmentsOf(line)) {
        const double steps = std::ceil(segment.length() / step);
        for (int count = 1; count < steps; ++count) {
            points.push_back(segment.at(count / steps));
        }
        points.push_back(segment.end);
    }
    return points;
}

Polyline splineThrough(const Polyline& points, int stepsPerSpan, bool isClosed) {
    const auto count = std::ssize(points);
    const auto pointAt = [&](std::ptrdiff_t index) {
        return points[isClosed ? (index + count) % count
                               : std::clamp<std::ptrdiff_t>(index, 0, count - 1)];
    };
    // The control point of a Bézier span that leaves `own` for `next`.
    const auto handle = [](Point before, Point own, Point next) {
        const double behind = std::sqrt(distance(before, own));
        const double ahead = std::sqrt(distance(own, next));
        if (behind == 0) {
            return mix(own, next, 1.0 / 3);
        }
        const Point lead = (next - own) * behind + (own - before) * (ahead * ahead / behind);
        return own + lead / (3 * (behind + ahead));
    };
    Polyline spline;
    for (std::ptrdiff_t span = 0; span < (isClosed ? count : count - 1); ++span) {
        const Point from = pointAt(span);
        const Point to = pointAt(span + 1);
        const std::array controls{from, handle(pointAt(span - 1), from, to),
                                  handle(pointAt(span + 2), to, from), to};
        for (int step = 0; step < stepsPerSpan; ++step) {
            spline.push_back(bezierAt(controls, static_cast<double>(step) / stepsPerSpan));
        }
    }
    if (!isClosed) {
        spline.push_back(points.back());
    }
    return spline;
}

Point bezierAt(const std::array<Point, 4>& controls, double fraction) {
    const auto [first, second, third, last] = controls;
    const Point middle = mix(second, third, fraction);
    return mix(mix(mix(first, second, fraction), middle, fraction),
               mix(middle, mix(third, last, fraction), fraction), fraction);
}

MeasuredLine::MeasuredLine(Polyline points)
    : points_(std::move(points)), distances_(points_.size()) {
    for (std::size_t index = 1; index < points_.size(); ++index) {
        distances_[index] = distances_[index - 1] + distance(points_[index - 1], points_[index]);
    }
}

int MeasuredLine::segmentAt(double along) const {
    const auto after = std::upper_bound(distances_.begin() + 1, distances_.end() - 1, along);
    return static_cast<int>(after - distances_.begin()) - 1;
}

Point MeasuredLine::pointAt(double along) const {
    if (along >= length()) {
        return points_.back();
    }
    const int index = segmentAt(along);
    return points_[index] + directionAt(along) * std::max(0.0, along - distances_[index]);
}

Point MeasuredLine::directionAt(double along) const {
    const int index = segmentAt(along);
    return unit(points_[index + 1] - points_[index]);
}

double MeasuredLine::alongNearest(Point point) const {
    double along = 0;
    double nearest = infinity;
    for (std::size_t end = 1; end < points_.size(); ++end) {
        const Segment segment{points_[end - 1], points_[end]};
        if (const double apart = segment.distanceTo(point); apart < nearest) {
            nearest = apart;
            along = std::lerp(distances_[end - 1], distances_[end], segment.nearestFraction(point));
        }
    }
    return along;
}

Polyline MeasuredLine::between(double from, double to) const {
    Polyline part{pointAt(from)};
    for (int index = segmentAt(from) + 1; index <= segmentAt(to); ++index) {
        part.push_back(points_[index]);
    }
    part.push_back(pointAt(to));
    part.erase(std::unique(part.begin(), part.end()), part.end());
    return part;
}

} // namespace thalweg
