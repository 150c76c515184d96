#pragma once

#include "base/point.h"

#include <functional>

namespace thalweg {

/// The river at one point of the map.
struct RiverSpot {
    double offshore = -1e3; ///< Metres from the nearest bank, and negative on land.
    Point velocity;         ///< On land, this is the velocity of the water nearby.
    double level = 0;       ///< On land, this is the level of the water nearby.
    double ground = 0;
    /// The bed's material, from 0 for silt to 4 for rock. It is negative for a plain channel.
    double grade = -1;
    double bareness = 0; ///< How much of the ground is bare sediment or rock.
    /// It is 1 where a brush has added what is being scattered, and -1 where there must be none.
    double paint = 0;

    /// Nothing is scattered farther from water than this.
    static constexpr double farthestInland = 5;

    /// Pebbles lie on gravel and cobble. `beach` is how far they go over the land of a plain
    /// channel.
    bool holdsPebbles(double beach) const {
        if (std::abs(paint) > 0.5) {
            return paint > 0 && offshore > -farthestInland;
        }
        return grade < 0
                   ? offshore > -beach
                   : grade > 1.55 && grade < 3.7 && bareness > 0.6 && (offshore > 0 || beach > 0);
    }
};

using SpotAt = std::function<RiverSpot(Point)>;

} // namespace thalweg
