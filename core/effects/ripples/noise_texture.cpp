#include "ripples/noise_texture.h"

#include "base/angles.h"
#include "base/hash.h"

#include <unsupported/Eigen/FFT>

namespace thalweg {
namespace {

constexpr int size = noiseTextureSize;

/// The wave of some whole numbers of cycles along x and y, with a phase of its own.
std::complex<double> waveOf(Point cycles, const NoiseSpectrum& spectrum, std::uint64_t seed) {
    const double frequency = norm(cycles) / spectrum.peakCycles;
    if (frequency == 0) {
        return 0;
    }
    const double amplitude = std::exp(-1 / (frequency * frequency)) *
                             std::pow(frequency, -spectrum.falloff) *
                             std::exp(-std::pow(norm(cycles) / (0.3 * size), 2));
    const double turns = std::ldexp(static_cast<double>(hashOf(seed, cycles)), -64);
    const double aligned = 1 - norm(spectrum.facing) + std::abs(dot(unit(cycles), spectrum.facing));
    return std::polar(amplitude * aligned, fullTurn * turns);
}

template <typename Wave>
Eigen::ArrayXXd sumOfWaves(Wave wave) {
    Eigen::MatrixXcd field(size, size);
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            field(x, y) = wave(Point{std::remainder(x, size), std::remainder(y, size)});
        }
    }
    Eigen::FFT<double> transform;
    for (int pass = 0; pass < 2; ++pass) {
        Eigen::MatrixXcd next(size, size);
        for (int line = 0; line < size; ++line) {
            transform.inv(next.col(line).data(), field.col(line).data(), size);
        }
        field = next.transpose();
    }
    const Eigen::ArrayXXd values = field.real();
    return values / std::sqrt(values.square().mean());
}

} // namespace

std::vector<std::uint8_t> noiseTexture(const NoiseSpectrum& spectrum, std::uint64_t seed) {
    using Complex = std::complex<double>;
    const auto height = [&](Point cycles) {
        return waveOf(cycles, spectrum, seed);
    };
    const std::array channels{
        sumOfWaves([&](Point cycles) { return height(cycles) * Complex(0, cycles.x); }),
        sumOfWaves([&](Point cycles) { return height(cycles) * Complex(0, cycles.y); }),
        sumOfWaves(height),
        sumOfWaves([&](Point cycles) { return waveOf(cycles, {3, 2.2}, seed + 1); })};
    std::vector<std::uint8_t> bytes;
    for (int pixel = 0; pixel < size * size; ++pixel) {
        for (const Eigen::ArrayXXd& channel : channels) {
            bytes.push_back(byteOfDeviations(channel(pixel)));
        }
    }
    return bytes;
}

} // namespace thalweg
