#pragma once

#include "shallow_water/back_end.h"

namespace thalweg::shallowWater {

/// The data that a step reads and writes on the CPU.
struct Sweep {
    const Layout* layout;
    float stepSeconds;
    const float* water;
    const float* ground;
    const float* acceleration;
    float* nextWater;
};

/// Advances the rows from `first` to `last`, which are counted with the rim, by one step. Returns
/// their fastest wave. It uses the widest vectors that this processor has.
float advanceBand(const Sweep& sweep, int first, int last);

} // namespace thalweg::shallowWater
