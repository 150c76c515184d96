#include "support/exact_channels.h"

#include "base/gravity.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace thalweg {
namespace exactChannels {
namespace {

constexpr double bumpFluxSquareMetresPerSecond = 0.18;
constexpr double bumpOutletMetres = 0.33;
constexpr double bumpCrestMetres = 10;

/// Bisects for the place between `low` and `high` where a function changes its sign.
double rootOf(const std::function<double(double)>& function, double low, double high) {
    const bool endsPositive = function(high) > 0;
    for (int round = 0; round < 60; ++round) {
        const double middle = (low + high) / 2;
        ((function(middle) > 0) == endsPositive ? high : low) = middle;
    }
    return (low + high) / 2;
}

double specificEnergy(double flux, double depth) {
    return depth + flux * flux / (2 * standardGravity * depth * depth);
}

double frictionSlope(double flux, double roughness, double depth) {
    return std::pow(flux * roughness, 2) / std::pow(depth, 10.0 / 3);
}

/// Integrates y' = slope(x, y) from x = `length` back to 0, in fine Runge-Kutta steps.
std::function<double(double)> integratedUpstream(const std::function<double(double, double)>& slope,
                                                 double length, double last) {
    constexpr int steps = 20'000;
    const double step = length / steps;
    std::vector<double> values(steps + 1, last);
    for (int index = steps; index > 0; --index) {
        const double x = index * step;
        const double y = values[index];
        const double first = slope(x, y);
        const double second = slope(x - step / 2, y - step / 2 * first);
        const double third = slope(x - step / 2, y - step / 2 * second);
        const double fourth = slope(x - step, y - step * third);
        values[index - 1] = y - step / 6 * (first + 2 * second + 2 * third + fourth);
    }
    return [values = std::move(values), step](double x) {
        const int index = std::clamp(static_cast<int>(x / step), 0, steps - 1);
        return std::lerp(values[index], values[index + 1], x / step - index);
    };
}

double bumpBed(double x) {
    return std::max(0.2 - 0.05 * std::pow(x - bumpCrestMetres, 2), 0.0);
}

/// The depth at `x` with the same head as the critical flow on the crest, or as the outlet.
double bumpDepth(double x, bool isBeforeJump) {
    const double flux = bumpFluxSquareMetresPerSecond;
    const double critical = exactCriticalDepth(flux);
    const double head = isBeforeJump ? bumpBed(bumpCrestMetres) + 1.5 * critical
                                     : specificEnergy(flux, bumpOutletMetres);
    const auto excess = [&](double depth) {
        return bumpBed(x) + specificEnergy(flux, depth) - head;
    };
    return rootOf(excess, critical, isBeforeJump && x > bumpCrestMetres ? 1e-3 : 10);
}

} // namespace
} // namespace exactChannels

double exactCriticalDepth(double flux) {
    return std::cbrt(flux * flux / standardGravity);
}

double exactNormalDepth(double flux, double roughness, double slope) {
    return std::pow(flux * roughness / std::sqrt(slope), 0.6);
}

double exactBumpJumpPosition() {
    const auto momentum = [](double depth) {
        return std::pow(exactChannels::bumpFluxSquareMetresPerSecond, 2) / depth +
               standardGravity * depth * depth / 2;
    };
    const auto imbalance = [&](double x) {
        return momentum(exactChannels::bumpDepth(x, true)) -
               momentum(exactChannels::bumpDepth(x, false));
    };
    return exactChannels::rootOf(imbalance, 11.3, 12);
}

ExactChannel exactBumpWithJump() {
    return {.length = 25,
            .flux = exactChannels::bumpFluxSquareMetresPerSecond,
            .bed = exactChannels::bumpBed,
            .depth = [jump = exactBumpJumpPosition()](double x) {
                return exactChannels::bumpDepth(x, x < jump);
            }};
}

ExactChannel exactMacDonaldChannel(double length, double flux, double roughness,
                                   const std::function<double(double)>& depth) {
    const auto headSlope = [&](double x, double) {
        return -exactChannels::frictionSlope(flux, roughness, depth(x));
    };
    const auto head = exactChannels::integratedUpstream(
        headSlope, length, exactChannels::specificEnergy(flux, depth(length)));
    const auto bed = [=](double x) {
        return head(x) - exactChannels::specificEnergy(flux, depth(x));
    };
    return {length, flux, roughness, bed, depth};
}

ExactChannel exactBackwater(double length, double flux, double roughness, double slope,
                            double outletDepth) {
    const auto depthSlope = [&](double, double depth) {
        return (slope - exactChannels::frictionSlope(flux, roughness, depth)) /
               (1 - std::pow(exactCriticalDepth(flux) / depth, 3));
    };
    return {length, flux, roughness, [=](double x) { return slope * (length - x); },
            exactChannels::integratedUpstream(depthSlope, length, outletDepth)};
}

} // namespace thalweg
