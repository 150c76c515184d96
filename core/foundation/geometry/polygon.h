#pragma once

#include "geometry/segment.h"

namespace thalweg {

/// A closed line whose first point is not repeated at the end.
using Ring = std::vector<Point>;

/// The outer ring, then the holes. In a valid polygon the inside is to the left of every edge.
using Polygon = std::vector<Ring>;

/// An element of a ring, for an index that may be up to one lap out of range.
template <typename Sequence>
auto& around(Sequence& ring, std::ptrdiff_t index) {
    return ring[(index + std::ssize(ring)) % std::ssize(ring)];
}

inline Segment edgeOf(const Ring& ring, std::ptrdiff_t index) {
    return {around(ring, index), around(ring, index + 1)};
}

/// Radians by which the ring turns left at a vertex.
inline double turnAt(const Ring& ring, std::ptrdiff_t index) {
    return turnAngle(edgeOf(ring, index - 1).vector(), edgeOf(ring, index).vector());
}

inline Ring ringOf(const Box& box) {
    return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
}

/// The area is positive for an anticlockwise ring.
double signedArea(const Ring& ring);
double areaOf(const Polygon& polygon);
double perimeterOf(const Ring& ring);

/// Returns the distance to the ring's nearest edge, from inside or outside.
double distanceToRing(const Ring& ring, Point point);

/// Whether the ring winds round the point, in either direction.
bool encloses(const Ring& ring, Point point);
bool contains(const Polygon& polygon, Point point);

std::vector<Segment> edgesOf(const Polygon& polygon);

/// Gives each clockwise ring, as a hole, to the smallest anticlockwise ring round it.
std::vector<Polygon> nestRings(std::vector<Ring> rings);

} // namespace thalweg
