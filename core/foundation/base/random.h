#pragma once

#include "base/hash.h"

#include <cmath>

namespace thalweg {

/// SplitMix64. Unlike the standard distributions, it gives the same numbers on every platform.
class Random {
public:
    explicit Random(Key seed) : state_(seed) {}

    /// Returns a number from 0 to just under 1.
    double fraction() {
        Key bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return static_cast<double>((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
    }

    double between(double low, double high) { return low + (high - low) * fraction(); }

private:
    Key state_;
};

} // namespace thalweg
