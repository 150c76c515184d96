// How well patches and two-phase advection keep a texture's spectrum, and follow a flow.

#include "bench/image_measures.h"

#include "base/angles.h"
#include "base/easing.h"
#include "base/perlin.h"
#include "ripples/flipbook.h"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

namespace thalweg {
namespace {

constexpr int imagePixels = 256;
constexpr double imageMetres = 16;
constexpr Window picture{
    {-imageMetres / 2, imageMetres / 2}, imageMetres / imagePixels, imagePixels, imagePixels};
/// Each is an animation of its own, of which one pair of frames is measured.
constexpr int runCount = 40;
constexpr double frameSeconds = 1.0 / 30;

Raster imageOf(const Window& over, const std::function<double(Point)>& valueAt) {
    Raster image(over.columns, over.rows);
    for (int row = 0; row < over.rows; ++row) {
        for (int column = 0; column < over.columns; ++column) {
            image.at(column, row) = static_cast<float>(valueAt(over.toMap(column, row)));
        }
    }
    return image;
}

/// Two sizes of vortices.
WaterReading freeFlow(Point point) {
    const auto stream = [](Point place) {
        return 3 * perlinNoise(place / 9, 1) + 0.6 * perlinNoise(place / 4, 2);
    };
    const auto slope = [&](Point step) {
        return (stream(point + step) - stream(point - step)) / (2 * norm(step));
    };
    return {{slope({0, 1e-3}), -slope({1e-3, 0})}, 100};
}

/// Past a cylinder of 2 m.
WaterReading boundedFlow(Point point) {
    const double squared = dot(point, point);
    const Point dipole = Point{point.x * point.x - point.y * point.y, 2 * point.x * point.y} *
                         (4 / (squared * squared));
    return {Point{1, 0} - dipole, norm(point) - 2};
}

const std::array<std::pair<const char*, WaterReading (*)(Point)>, 4> flows{
    {{"rotation",
      [](Point point) {
          return WaterReading{leftOf(point) * 0.25, 100};
      }},
     {"shear",
      [](Point point) {
          return WaterReading{{0.25 * point.y, 0}, 100};
      }},
     {"free", freeFlow},
     {"bounded", boundedFlow}}};

FlowGrid gridOf(WaterReading (*flowAt)(Point)) {
    constexpr Window wide{
        {-imageMetres, imageMetres}, imageMetres / imagePixels, 2 * imagePixels, 2 * imagePixels};
    return {wide, imageOf(wide, [&](Point point) { return flowAt(point).velocity.x; }),
            imageOf(wide, [&](Point point) { return flowAt(point).velocity.y; }),
            imageOf(wide, [&](Point point) { return flowAt(point).clearance; })};
}

double textureAt(Point place) {
    static const WaveTexture texture = perlinTexture(12, 1);
    return texture.at(place / imageMetres)[2];
}

struct Errors {
    double spectrum = 0;
    double motion = 0;
};

class Trial {
public:
    explicit Trial(WaterReading (*flowAt)(Point))
        : grid_(gridOf(flowAt)),
          water_(picture, [this](Point point) { return grid_.at(point).value_or(WaterReading()); }),
          weights_(imageOf(picture,
                           [&](Point point) {
                               return smootherStep(flowAt(point).clearance / 2) *
                                      smootherStep((imageMetres / 2 - norm(point)) / 3);
                           })),
          phases_(imageOf(picture,
                          [](Point point) { return perlinNoise(point / (2 * imageMetres), 3); })) {
        Random random(1);
        for (int run = 0; run < 4 * runCount; ++run) {
            const Point offset{random.between(0, imageMetres), random.between(0, imageMetres)};
            reference_.add(imageOf(picture, [&](Point point) { return textureAt(point + offset); }),
                           weights_);
        }
    }

    Errors patches(double bearableStretch) const {
        return measure([&](int run) {
            Patches patches({.spacingPixels = 48,
                             .fadeSeconds = 5,
                             .bearableStretch = bearableStretch,
                             .seed = run});
            for (int step = 0; step < 100 + run; ++step) {
                patches.advance(water_, 4 * frameSeconds);
            }
            std::array<Raster, 2> frames;
            for (Raster& frame : frames) {
                patches.advance(water_, frameSeconds);
                PatchBlend blend(picture);
                blend.add(patches, 1, [](int, int, Point place) {
                    return std::array{static_cast<float>(textureAt(place)), 0.0F, 0.0F, 0.0F};
                });
                frame = blend.result().front();
            }
            return frames;
        });
    }

    /// Max and Becker's plain mix, or flow.glsl's, which keeps the contrast.
    Errors twoPhases(double period, bool keepsContrast) const {
        const auto imageAt = [&](double seconds) {
            return imageOf(picture, [&](Point point) {
                const Point pixel = picture.toPixels(point);
                const Point drift = water_.at(point).velocity * period;
                const double stagger =
                    phases_.at(static_cast<int>(pixel.x + 0.25), static_cast<int>(pixel.y + 0.25));
                double sum = 0;
                double squares = 0;
                for (const double layer : {0.0, 0.5}) {
                    const double cycles = seconds / period + layer + stagger;
                    const double phase = cycles - std::floor(cycles);
                    const double weight = 1 - std::abs(2 * phase - 1);
                    const Point jump =
                        Point{0.24, 5.0 / 24} * std::floor(cycles) + Point{layer, layer};
                    sum += weight * textureAt(point - drift * (phase - 0.5) + jump * imageMetres);
                    squares += weight * weight;
                }
                return keepsContrast ? sum / std::sqrt(squares) : sum;
            });
        };
        return measure([&](int run) {
            const double seconds = 1.618 * run * period;
            return std::array{imageAt(seconds), imageAt(seconds + frameSeconds)};
        });
    }

private:
    Errors measure(const std::function<std::array<Raster, 2>(int)>& framesOf) const {
        const auto shiftAt = [&](Point pixel) {
            const Point start = picture.toMap(pixel.x, pixel.y);
            const Point middle = start + water_.at(start).velocity * (frameSeconds / 2);
            return picture.toPixels(start + water_.at(middle).velocity * frameSeconds) - pixel;
        };
        RadialSpectrum spectrum;
        MotionError motion;
        for (int run = 0; run < runCount; ++run) {
            const auto [first, second] = framesOf(run);
            spectrum.add(first, weights_);
            motion.add(first, second, weights_, shiftAt);
        }
        return {100 * spectrum.errorAgainst(reference_), 100 * motion.fraction()};
    }

    FlowGrid grid_;
    MappedFlow water_;
    Raster weights_;
    Raster phases_;
    RadialSpectrum reference_;
};

/// Two-phase advection gets the period at which its motion is best. Patches then get the least
/// stretch at which their own is still as good.
void advection(benchmark::State& state) {
    const auto& [name, flowAt] = flows[state.range(0)];
    const Trial trial(flowAt);
    while (state.KeepRunning()) {
        std::string label = name;
        double motionToMatch = infinity;
        for (const bool keepsContrast : {false, true}) {
            std::pair<Errors, double> best{{0, infinity}, 0};
            for (const double period : {2.0, 2.8, 4.0, 5.6, 8.0}) {
                const Errors errors = trial.twoPhases(period, keepsContrast);
                best = errors.motion < best.first.motion ? std::pair(errors, period) : best;
            }
            motionToMatch = std::min(motionToMatch, best.first.motion);
            label += fmt::format("; two phases{} at {} s: spectrum {:.1f}%, motion {:.1f}%",
                                 keepsContrast ? " with contrast kept" : "", best.second,
                                 best.first.spectrum, best.first.motion);
        }
        for (const double stretch : {1.1, 1.15, 1.2, 1.25, 1.3, 1.4, 1.5}) {
            const Errors errors = trial.patches(stretch);

            if (errors.motion <= motionToMatch || stretch == 1.5) {
                label +=
                    fmt::format("; patches at a stretch of {}: spectrum {:.1f}%, motion {:.1f}%",
                                stretch, errors.spectrum, errors.motion);
                break;
            }
        }
        state.SetLabel(label);
    }
}

BENCHMARK(advection)->DenseRange(0, flows.size() - 1)->Iterations(1);

} // namespace
} // namespace thalweg
