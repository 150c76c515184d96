#pragma once

#include "base/box.h"
#include "scatter/props.h"
#include "scatter/river_spot.h"

namespace thalweg {

struct PlantSettings {
    double density = 4;      ///< Clumps in a square metre, where they grow best.
    double fastest = 0.6;    ///< No reeds grow where the current just off the bank is faster.
    double reedHeight = 1.4; ///< A height of 0 leaves out reeds, or grass.
    double grassHeight = 0.45;
    double band = 1.5; ///< How far plants extend from the water's edge.
    double seed = 1;
    Box extent = everywhere;
};

/// Places reeds in the shallows of slow banks, and grass behind them. They lean downstream, and do
/// not depend on the box that they are asked for in.
std::vector<Prop> plantsIn(const Box& box, const PlantSettings& settings, const SpotAt& spotAt);

} // namespace thalweg
