#pragma once

#include "tools/tool.h"

namespace thalweg {

/// The points that a user has put down for a line or a shore, by clicking or by dragging.
class Sketch {
public:
    const Polyline& points() const { return points_; }

    /// Ignores one that is on the last.
    void add(Point point, const Pointer& pointer);
    /// For a freehand stroke: ignores one that is near the last.
    void extend(const Pointer& pointer);
    /// Returns whether there was a point.
    bool removeLast();
    /// Returns whether there were any.
    bool clear() { return !std::exchange(points_, {}).empty(); }

    Polyline pointsWith(std::optional<Point> next) const;
    /// A smooth line through them, and through `next`.
    Polyline curve(bool isClosed, std::optional<Point> next = {}) const;
    void mark(bool isClosed, std::optional<Point> next, Marks& marks) const;

private:
    Polyline points_;
};

} // namespace thalweg
