#pragma once

#include <cmath>

namespace thalweg {

/// Rounds a size up to two significant digits, for sizes that are chosen for the user and shown.
inline double roundedUpToTwoDigits(double size) {
    const double scale = std::pow(10, 1 - std::floor(std::log10(size)));
    return std::ceil(size * scale - 1e-9) / scale;
}

} // namespace thalweg
