#pragma once

#include <cmath>

namespace thalweg {

/// Finds the depth at which a rising function is 0, given one at which it is negative. It uses the
/// Illinois form of false position.
template <typename Function>
double rootAbove(const Function& function, double low, double high) {
    constexpr int mostSteps = 100;
    constexpr double tolerance = 1e-7;
    double atLow = function(low);
    double atHigh = function(high);
    for (int step = 0; atHigh < 0 && step < mostSteps; ++step) {
        low = high;
        atLow = atHigh;
        atHigh = function(high *= 2);
    }
    double root = high;
    for (int step = 0, lastSide = 0; step < mostSteps && high - low > tolerance * high; ++step) {
        root = (low * atHigh - high * atLow) / (atHigh - atLow);
        const double value = function(root);
        if (std::abs(value) < tolerance * tolerance) {
            break;
        }
        const int side = value < 0 ? -1 : 1;
        (side < 0 ? low : high) = root;
        (side < 0 ? atLow : atHigh) = value;
        (side < 0 ? atHigh : atLow) *= side == lastSide ? 0.5 : 1;
        lastSide = side;
    }
    return root;
}

} // namespace thalweg
