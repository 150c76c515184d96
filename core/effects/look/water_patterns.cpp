#include "look/water_patterns.h"

#include "ripples/noise_texture.h"

#include <numeric>

namespace thalweg {
namespace {

/// Foam is left along the walls between bubbles, which are of many sizes.
Raster lacePattern() {
    Raster lace = tilingNoise(24, 4, 1, 0.75);
    const std::array sizes{TilingCells(9, 2, 0.22), TilingCells(23, 4, 0.2),
                           TilingCells(59, 6, 0.15)};
    for (std::size_t pixel = 0; pixel < lace.values.size(); ++pixel) {
        lace.values[pixel] *= 0.28F;
        for (float weight = 1; const TilingCells& cells : sizes) {
            lace.values[pixel] += weight * std::exp(-7 * cells.wall.values[pixel]);
            weight *= 0.85F;
        }
    }
    return lace;
}

/// Light is focused into thin lines, which are brightest where they cross.
Raster causticPattern() {
    const TilingCells first(11, 8, 0.17);
    const TilingCells second(17, 10, 0.2);
    Raster light = tilingNoise(6, 2, 12);
    for (std::size_t pixel = 0; pixel < light.values.size(); ++pixel) {
        const float lines = std::exp(-13 * first.wall.values[pixel]) +
                            0.6F * std::exp(-11 * second.wall.values[pixel]);
        light.values[pixel] = lines * std::exp(0.25F * light.values[pixel]);
    }
    return tilingBlur(light, 1);
}

void putDeviations(const Raster& field, std::size_t channel, TilingImage& image) {
    const auto count = static_cast<double>(field.values.size());
    const double mean = std::accumulate(field.values.begin(), field.values.end(), 0.0) / count;
    const double square =
        std::inner_product(field.values.begin(), field.values.end(), field.values.begin(), 0.0) /
        count;
    const double deviation = std::sqrt(square - mean * mean);
    for (std::size_t pixel = 0; pixel < field.values.size(); ++pixel) {
        image.pixels[4 * pixel + channel] =
            byteOfDeviations((field.values[pixel] - mean) / deviation);
    }
}

} // namespace

const TilingImage& waterPatterns() {
    static const TilingImage patterns = [] {
        TilingImage image;
        putDeviations(lacePattern(), 0, image);
        putDeviations(tilingNoise(5, 6, 13, 0.6), 1, image);
        putDeviations(causticPattern(), 2, image);
        putDeviations(tilingNoise(12, 3, 14), 3, image);
        return image;
    }();
    return patterns;
}

const TilingImage& groundNoise() {
    static const TilingImage noise{noiseTextureSize, noiseTexture({}, 1)};
    return noise;
}

} // namespace thalweg
