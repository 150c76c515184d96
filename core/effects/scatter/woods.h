#pragma once

#include "base/box.h"
#include "look/ground_layers.h"
#include "scatter/props.h"

#include <functional>

namespace thalweg {

/// The land at one point of the map.
struct LandSpot {
    double height = 0; ///< It is not-a-number where the ground is unknown.
    double steepness = 0;
    GroundCover cover;
};

using LandAt = std::function<LandSpot(Point)>;

/// Shrubs and tussocks grow within this many metres of the water.
inline constexpr double banksideMetres = 10;

/// Plants trees where the ground's material paints woods, and trees, shrubs and tussocks along the
/// banks. They do not depend on the box that they are asked for in. `amount` is the look's.
std::vector<Prop> woodsIn(const Box& box, double amount, const LandAt& landAt);

} // namespace thalweg
