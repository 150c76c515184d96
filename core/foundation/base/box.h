#pragma once

#include "base/point.h"

#include <algorithm>
#include <limits>
#include <span>

namespace thalweg {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// An axis-aligned rectangle. It starts empty.
struct Box {
    Point low{infinity, infinity};
    Point high{-infinity, -infinity};

    bool empty() const { return !(low.x <= high.x && low.y <= high.y); }
    Point size() const { return high - low; }
    Point centre() const { return mix(low, high, 0.5); }
    Box grown(double margin) const {
        return {low - Point{margin, margin}, high + Point{margin, margin}};
    }

    void add(const Box& other) {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
    }
    void add(Point point) { add(Box{point, point}); }

    Box intersection(const Box& other) const {
        return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
                {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
    }

    bool touches(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
    bool contains(Point point) const { return touches({point, point}); }
};

inline constexpr Box everywhere{{-infinity, -infinity}, {infinity, infinity}};

inline Box boxAround(Point centre, double margin) {
    return Box{centre, centre}.grown(margin);
}

inline Box boundsOf(std::span<const Point> points) {
    Box box;
    for (const Point point : points) {
        box.add(point);
    }
    return box;
}

} // namespace thalweg
