#pragma once

#include "base/toggles.h"
#include "geometry/box_index.h"
#include "meshes/placed_mesh.h"
#include "obstacles/solid.h"

#include <memory>
#include <optional>

namespace thalweg {

/// A solid that stands in the water, or on the ground if it is not in any.
struct Obstacle {
    int id = 0;
    Point position;
    double heading = 90; ///< The direction of its length, in degrees clockwise from north.
    Solid solid;
    /// If it names one of the user's assets, that is stretched to the solid's size and takes its
    /// place.
    std::string asset;
    std::string name;
    Toggles toggles;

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
    /// The waterline is one outline of a user's mesh, and the solid is not to be drawn.
    bool isSection = false;
    /// One section of a placed asset carries the mesh. Its heights count from the waterline.
    std::optional<PlacedMesh> mesh;
};

/// Returns one outline of a mesh as an obstacle.
PlacedObstacle sectionObstacle(Ring outline, int id, std::string asset);

/// Returns how a message names an obstacle.
std::string describe(const PlacedObstacle& obstacle);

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
