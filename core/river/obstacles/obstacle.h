#pragma once

#include "geometry/box_index.h"
#include "obstacles/solid.h"

#include <memory>

namespace thalweg {

/// A solid that stands in the water, or on the ground if it is not in any.
struct Obstacle {
    int id = 0;
    Point position;
    double heading = 90; ///< The direction of its length, in degrees clockwise from north.
    Solid solid;

    /// Converts a point from the solid's own axes to the map.
    Point toMap(Point own) const;
    friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

/// Returns an obstacle whose footprint is this outline, simplified if it has over 128 points.
Obstacle obstacleWithin(Ring outline);

/// An obstacle with its waterline on the map.
struct PlacedObstacle : Obstacle {
    explicit PlacedObstacle(Obstacle obstacle);

    Ring waterline;
    Box bounds;        ///< The bounds of the waterline.
    double radius = 0; ///< The distance from its position to the farthest waterline point.
    Key key = 0;
};

using Obstacles = std::vector<std::shared_ptr<const PlacedObstacle>>;

class ObstacleSet {
public:
    explicit ObstacleSet(Obstacles obstacles = {});

    const Obstacles& all() const { return all_; }
    double largestRadius() const { return largestRadius_; }
    /// Returns the obstacles that touch a box, in the order of `all`.
    Obstacles touching(const Box& box) const;

private:
    Obstacles all_;
    BoxIndex index_;
    double largestRadius_ = 0;
};

/// The shortest line from one ring to another. It has no length if they cross or one holds the
/// other.
Segment gapBetween(const Ring& first, const Ring& second);

} // namespace thalweg
