#pragma once

#include <cmath>
#include <compare>
#include <utility>
#include <vector>

namespace thalweg {

/// A position or displacement in metres, x east and y north. It is not Eigen's type, because nearly
/// every file needs it, and Eigen's headers would slow them all.
struct Point {
    double x = 0;
    double y = 0;

    friend auto operator<=>(const Point&, const Point&) = default;
};

using Polyline = std::vector<Point>;

inline Point operator+(Point a, Point b) {
    return {a.x + b.x, a.y + b.y};
}
inline Point operator-(Point a, Point b) {
    return {a.x - b.x, a.y - b.y};
}
inline Point operator-(Point a) {
    return {-a.x, -a.y};
}
inline Point operator*(Point a, double factor) {
    return {a.x * factor, a.y * factor};
}
inline Point operator/(Point a, double divisor) {
    return {a.x / divisor, a.y / divisor};
}
inline Point& operator+=(Point& a, Point b) {
    return a = a + b;
}

inline double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` points to the left of `a`.
inline double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

inline double norm(Point a) {
    return std::sqrt(dot(a, a));
}
inline double distance(Point a, Point b) {
    return norm(b - a);
}
inline Point leftOf(Point direction) {
    return {-direction.y, direction.x};
}
inline Point mix(Point a, Point b, double fraction) {
    return a + (b - a) * fraction;
}
inline double mix(double a, double b, double fraction) {
    return a + (b - a) * fraction;
}

/// The zero vector stays zero.
inline Point unit(Point a) {
    const double length = norm(a);
    return length > 0 ? a / length : a;
}

/// Radians from one direction to another, positive to the left.
inline double turnAngle(Point from, Point to) {
    return std::atan2(cross(from, to), dot(from, to));
}

inline bool isFinite(Point a) {
    return std::isfinite(a.x) && std::isfinite(a.y);
}

} // namespace thalweg
