#pragma once

#include "values/water_source.h"
#include "waves/strips.h"

namespace thalweg {

enum class WaveKinds { Humps, HumpsAndCrests };

/// The relief of the humps over boulders, and perhaps of the shockwaves at rest.
CrestRasters standingWavesIn(const WaterSource& source, const Window& window, WaveKinds kinds);
/// It is 0 if there are none.
Key standingWavesKeyIn(const WaterSource& source, const Box& box, WaveKinds kinds);

} // namespace thalweg
