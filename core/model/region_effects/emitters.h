#pragma once

// Where a river's particles are born.

#include "values/values.h"

namespace thalweg {

/// At the rocks that stand in a box, and on its water.
std::vector<Emitter> emittersIn(const Box& box, const Water& water, const SpotAt& spotAt);

/// Where its frames have white water that falls or lands.
std::vector<Emitter> emittersAt(const Waterfall& fall, std::span<const ParticleSettings> kinds);

} // namespace thalweg
