#pragma once

#include "geometry/segment.h"

#include <array>
#include <span>

namespace thalweg {

double lengthOf(std::span<const Point> line);

std::vector<Segment> segmentsOf(std::span<const Point> line);
double distanceToLine(std::span<const Point> line, Point point);

/// Returns the line's own points, with more added so that none are over `step` apart.
Polyline densified(std::span<const Point> line, double step);

Point bezierAt(const std::array<Point, 4>& controls, double fraction);

/// A centripetal Catmull-Rom spline, which passes through the points and makes no loops of its
/// own. A closed one does not repeat its first point.
Polyline splineThrough(const Polyline& points, int stepsPerSpan, bool isClosed);

/// A line of two or more points, addressed by the distance from its start.
class MeasuredLine {
public:
    explicit MeasuredLine(Polyline points);

    const Polyline& points() const { return points_; }
    const std::vector<double>& distances() const { return distances_; }
    double length() const { return distances_.back(); }

    /// The segment that holds a distance; the first or last for one beyond the ends.
    int segmentAt(double along) const;
    Point pointAt(double along) const;
    Point directionAt(double along) const;
    /// Returns the distance along the line at which it comes nearest to a point.
    double alongNearest(Point point) const;

    Polyline between(double from, double to) const;

private:
    Polyline points_;
    std::vector<double> distances_;
};

inline Point midpointOf(const Polyline& line) {
    const MeasuredLine measured(line);
    return measured.pointAt(measured.length() / 2);
}

} // namespace thalweg
