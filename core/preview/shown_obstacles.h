#pragma once

#include "preview/tile_set.h"
#include "preview/world.h"
#include "waves/near_flow.h"

namespace thalweg {

/// What it takes to draw an obstacle and its waves.
struct ShownObstacle {
    /// The side of `solid`, which has the grid's positions and then, from half-way down, its
    /// normals.
    static constexpr int pixels = 2 * SolidGrid::finestRings;
    /// Waves fade in between these radii on the screen.
    static constexpr std::array<double, 2> wavePixels{3, 7};

    std::shared_ptr<const PlacedObstacle> obstacle;
    double height = 0;
    std::shared_ptr<const TilePixels> solid; ///< It is null for an outline of a user's mesh.
    std::shared_ptr<const NearFlow> flow;    ///< Null if it is too far off for its waves to show.

    double radiusPixels(const Camera& camera) const;
    friend bool operator==(const ShownObstacle&, const ShownObstacle&) = default;
};

/// In the order of their keys.
using ShownObstacles = std::vector<ShownObstacle>;

/// The obstacles in view that look largest. `known` are those of the same world for another camera.
ShownObstacles obstaclesInView(const Camera& camera, const World& world,
                               const ShownObstacles& known, const std::stop_token& stop);

} // namespace thalweg
