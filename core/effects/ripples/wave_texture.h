#pragma once

#include "base/hash.h"
#include "base/raster.h"
#include "ripples/noise_texture.h"

#include <array>

namespace thalweg {

/// The texture that the flow carries: a square of small waves that tiles, south row first. Red and
/// green are its slopes east and north, blue is its height, and alpha is the pattern that foam
/// takes. Each has a mean of ½ and a deviation of ⅙.
struct WaveTexture {
    static constexpr int side = noiseTextureSize;

    std::vector<std::uint8_t> pixels;

    /// Interpolates the channels, in standard deviations from the mean. `place` is in repeats.
    std::array<float, 4> at(Point place) const;
    std::size_t bytes() const { return pixels.size(); }
};

/// Phillips's spectrum, summed by FFT as in Tessendorf, "Simulating ocean water" (2001). `wind` is
/// in m/s, and `alignment` from 0 to 1 turns the waves to face it.
WaveTexture spectrumTexture(double metres, Point wind, double alignment, int seed);
/// Sums three octaves of Perlin noise, of which the first is `cells` across.
WaveTexture perlinTexture(int cells, int seed);
// These take rasters of the texture's size, north row first.
WaveTexture textureOfHeights(const Raster& heights);
WaveTexture textureOfSlopes(const Raster& east, const Raster& north);

} // namespace thalweg
