#pragma once

#include "base/box.h"

#include <optional>

namespace thalweg {

struct Segment {
    Point start;
    Point end;

    Point vector() const { return end - start; }
    double length() const { return norm(vector()); }
    Point at(double fraction) const { return mix(start, end, fraction); }
    Box bounds() const {
        Box box{start, start};
        box.add(end);
        return box;
    }

    /// How far along, from 0 to 1, the nearest point lies.
    double nearestFraction(Point point) const {
        const double squared = dot(vector(), vector());
        return squared > 0 ? std::clamp(dot(point - start, vector()) / squared, 0.0, 1.0) : 0;
    }
    Point nearestPoint(Point point) const { return at(nearestFraction(point)); }
    double distanceTo(Point point) const { return distance(point, nearestPoint(point)); }
};

/// How far along `first`, from 0 to 1, it meets `second`. Parallel segments never meet.
inline std::optional<double> crossingFraction(const Segment& first, const Segment& second) {
    const double determinant = cross(first.vector(), second.vector());
    if (determinant == 0) {
        return std::nullopt;
    }
    const Point offset = second.start - first.start;
    const double alongFirst = cross(offset, second.vector()) / determinant;
    const double alongSecond = cross(offset, first.vector()) / determinant;
    if (alongFirst < 0 || alongFirst > 1 || alongSecond < 0 || alongSecond > 1) {
        return std::nullopt;
    }
    return alongFirst;
}

/// The shortest segment that leads from `first` to `second`.
inline Segment shortestLink(const Segment& first, const Segment& second) {
    if (const auto fraction = crossingFraction(first, second)) {
        return {first.at(*fraction), first.at(*fraction)};
    }
    return std::min({Segment{first.start, second.nearestPoint(first.start)},
                     Segment{first.end, second.nearestPoint(first.end)},
                     Segment{first.nearestPoint(second.start), second.start},
                     Segment{first.nearestPoint(second.end), second.end}},
                    [](const Segment& a, const Segment& b) {
                        return dot(a.vector(), a.vector()) < dot(b.vector(), b.vector());
                    });
}

} // namespace thalweg
