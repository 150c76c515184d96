#include "ripples/wave_texture.h"

#include "base/gravity.h"
#include "base/perlin.h"
#include "base/random.h"
#include "waves/crest_profile.h"

#include <numeric>

namespace thalweg {
namespace {

constexpr int texturePixels = WaveTexture::side;

template <typename Value>
Raster rasterOf(Value value) {
    Raster raster(texturePixels, texturePixels);
    for (int pixel = 0; pixel < texturePixels * texturePixels; ++pixel) {
        raster.values[pixel] =
            static_cast<float>(value(pixel % texturePixels, pixel / texturePixels));
    }
    return raster;
}

float wrappedAt(const Raster& raster, int column, int row) {
    return raster.at(column & (texturePixels - 1), row & (texturePixels - 1));
}

double meanOf(const Raster& raster) {
    return std::accumulate(raster.values.begin(), raster.values.end(), 0.0) /
           (texturePixels * texturePixels);
}

double varianceOf(const Raster& raster) {
    const double mean = meanOf(raster);
    return meanOf(rasterOf([&](int x, int y) { return std::pow(raster.at(x, y) - mean, 2); }));
}

void setChannel(WaveTexture& texture, int channel, const Raster& values, double variance) {
    const double mean = meanOf(values);
    for (int pixel = 0; pixel < texturePixels * texturePixels; ++pixel) {
        const double deviations =
            (values.at(pixel % texturePixels, texturePixels - 1 - pixel / texturePixels) - mean) /
            std::sqrt(variance + 1e-30);
        texture.pixels[4 * pixel + channel] = byteOfDeviations(deviations);
    }
}

/// Worley's noise: 1 midway between two of some scattered points, and 0 at each.
double cellNoise(Point place, int cells) {
    const Point scaled = place * cells;
    double nearest = infinity;
    double second = infinity;
    for (int near = 0; near < 9; ++near) {
        const int column = static_cast<int>(std::floor(scaled.x)) + near % 3 - 1;
        const int row = static_cast<int>(std::floor(scaled.y)) + near / 3 - 1;
        Random random(((column + cells) % cells * 1000 + (row + cells) % cells) * Key{7919} +
                      cells);
        const double apart =
            distance(scaled, {column + random.fraction(), row + random.fraction()});
        second = std::min(second, std::max(nearest, apart));
        nearest = std::min(nearest, apart);
    }
    return std::pow(nearest / second, 2);
}

/// Adds the foam pattern, which is highest along the walls between bubbles of three sizes.
WaveTexture withLace(WaveTexture texture) {
    static const Raster lace = rasterOf([](int column, int row) {
        const Point place = Point{1.0 * column, 1.0 * row} / texturePixels;
        // The walls are bent, as the bubbles jostle.
        const Point bent =
            place + Point{perlinNoise(place * 16, 1, 16), perlinNoise(place * 16, 2, 16)} / 90;
        return cellNoise(bent, 13) + 0.9 * cellNoise(bent, 31) + 0.7 * cellNoise(bent, 71);
    });
    setChannel(texture, 3, lace, varianceOf(lace));
    return texture;
}

WaveTexture textureOf(const Raster& east, const Raster& north, const Raster& heights) {
    WaveTexture texture{std::vector<std::uint8_t>(std::size_t{4} * texturePixels * texturePixels)};
    const double slopeVariance = (varianceOf(east) + varianceOf(north)) / 2;
    setChannel(texture, 0, east, slopeVariance);
    setChannel(texture, 1, north, slopeVariance);
    setChannel(texture, 2, heights, varianceOf(heights));
    return withLace(std::move(texture));
}

} // namespace

std::array<float, 4> WaveTexture::at(Point place) const {
    const Point pixel = place * texturePixels - Point{0.5, 0.5};
    const Point corner{std::floor(pixel.x), std::floor(pixel.y)};
    std::array<std::array<float, 4>, 4> near{};
    for (int index = 0; index < 4; ++index) {
        const auto column = (static_cast<std::int64_t>(corner.x) + index % 2) & (texturePixels - 1);
        const auto row = (static_cast<std::int64_t>(corner.y) + index / 2) & (texturePixels - 1);
        std::ranges::transform(std::span(&pixels[4 * (row * texturePixels + column)], 4),
                               near[index].begin(),
                               [](float value) { return value * (6.0F / 255) - 3; });
    }
    return interpolated(near.data(), 2, pixel - corner);
}

WaveTexture spectrumTexture(double metres, Point wind, double alignment, int seed) {
    // The spectrum's exp(−1/(kL)²), with L = wind²/g, is the square of the noise's own rise.
    const double cycles =
        metres * standardGravity / (fullTurn * std::numbers::sqrt2 * dot(wind, wind));
    const double peakCycles = std::clamp(cycles, 1.0, texturePixels / 6.0);
    return withLace(
        {noiseTexture({.peakCycles = peakCycles, .facing = unit(wind) * alignment}, seed)});
}

WaveTexture perlinTexture(int cells, int seed) {
    return textureOfHeights(rasterOf([&](int column, int row) {
        double sum = 0;
        for (const int octave : {1, 2, 4}) {
            const double period = cells * octave;
            sum += perlinNoise(Point{column + 0.5, row + 0.5} * (period / texturePixels),
                               seed + octave, period) /
                   octave;
        }
        return sum;
    }));
}

WaveTexture textureOfHeights(const Raster& heights) {
    const auto slopesAlong = [&](int east, int south) {
        return rasterOf([&](int column, int row) {
            return wrappedAt(heights, column + east, row + south) -
                   wrappedAt(heights, column - east, row - south);
        });
    };
    return textureOf(slopesAlong(1, 0), slopesAlong(0, -1), heights);
}

WaveTexture textureOfSlopes(const Raster& east, const Raster& north) {
    // Height only tints the water, and a crest is where the slopes converge.
    return textureOf(east, north, rasterOf([&](int column, int row) {
                         return wrappedAt(east, column - 2, row) -
                                wrappedAt(east, column + 2, row) +
                                wrappedAt(north, column, row + 2) -
                                wrappedAt(north, column, row - 2);
                     }));
}

} // namespace thalweg
