#pragma once

#include "look/tiling_image.h"

namespace thalweg {

/// The patterns that the water carries. Red is the lace of foam, green is billows, blue is
/// caustics, and alpha is the noise that streaks are drawn out of. Each has a mean of ½ and a
/// deviation of ⅙.
const TilingImage& waterPatterns();

/// The noise that mottles the ground, as `noiseTexture` makes it.
const TilingImage& groundNoise();

} // namespace thalweg
