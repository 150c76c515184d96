#include "heightfield/fractal.h"

#include "base/perlin.h"

namespace thalweg {

double Fractal::at(Point point, double pixelSize) const {
    constexpr int mostOctaves = 24;
    // Each octave is turned and shifted, so that their lattices never line up.
    static const Point turn = directionAt(0.9);
    constexpr Point shift{0.37, 0.61};
    const int firstSeed = static_cast<int>(seed) * 32;

    Point place = turnedTo(turn, point / wavelength) + shift;
    for (int round = 0; warp > 0 && round < 2; ++round) {
        const Point from = place * (1 + 1.7 * round);
        const int warpSeed = firstSeed + mostOctaves + 2 * round;
        place += Point{perlinNoise(from, warpSeed), perlinNoise(from, warpSeed + 1)} *
                 (warp / (1 + 2 * round));
    }
    const double gain = std::exp2(-hurst);
    double sum = 0;
    double amplitude = 1;
    double crest = 1;
    double pixels = wavelength / pixelSize;
    for (int octave = 0; octave < mostOctaves && (octave == 0 || pixels > 1); ++octave) {
        const double noise = perlinNoise(place, firstSeed + octave);
        // Finer ridges grow on the crests of broader ones, and leave the valleys smooth.
        const double ridge = std::pow(1 - std::abs(noise), 2);
        const double value = mix(noise, crest * (1.4 * ridge - 0.8), ridges);
        sum += amplitude * value * (octave == 0 ? 1 : std::min(pixels - 1, 1.0));
        crest = std::min(1.0, 0.25 + 1.2 * crest * ridge);
        amplitude *= gain;
        pixels /= 2;
        place = turnedTo(turn, place) * 2 + shift;
    }
    return sum;
}

} // namespace thalweg
