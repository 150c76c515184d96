#pragma once

#include "geometry/box_index.h"
#include "geometry/polygon.h"

#include <span>

namespace thalweg {

/// Makes a smooth field constant on each of some obstacles, and leaves it alone on the water's
/// other edges. Round one circle in a uniform gradient, the result is that of potential flow.
class ObstaclePull {
public:
    explicit ObstaclePull(std::vector<Ring> rings);

    struct Pull {
        int obstacle = 0;
        double odds = 0; ///< The weight of the obstacle's constant, where the field's weight is 1.
    };

    /// `toEdge` is the distance to the nearest place where the field must not change.
    std::vector<Pull> pullsAt(Point point, double toEdge) const;
    double radiusOf(int obstacle) const { return radii_[obstacle]; }

    static double pulled(double value, std::span<const Pull> pulls,
                         std::span<const double> constants);

private:
    std::vector<Ring> rings_;
    std::vector<double> radii_;
    BoxIndex ranges_;
};

} // namespace thalweg
