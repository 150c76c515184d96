#pragma once

#include "base/point.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace thalweg {

inline constexpr int noiseTextureSize = 256;

/// The amplitude of a wave rises to a peak and then falls with a power of its frequency.
struct NoiseSpectrum {
    double peakCycles = 4; ///< The peak's frequency, in cycles across the texture.
    double falloff = 2;
    Point facing; ///< The waves' direction. Its length, up to 1, is how strictly they align.
};

/// Encodes a value, given in standard deviations from its mean, as a texture's byte.
inline std::uint8_t byteOfDeviations(double deviations) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(0.5 + deviations / 6, 0.0, 1.0)));
}

/// A square of random waves that tiles. Red and green are its slopes along x and y, and blue is its
/// height. Alpha is a smooth noise of its own. Each has a mean of ½ and a deviation of ⅙.
std::vector<std::uint8_t> noiseTexture(const NoiseSpectrum& spectrum, std::uint64_t seed);

} // namespace thalweg
