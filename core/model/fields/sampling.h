#pragma once

namespace thalweg {

enum class Sampling {
    Centres, ///< Each pixel has the exact values at its centre.
    /// For a map that must show the water by itself. Streams that are too thin for its pixels are
    /// widened, and the pixels beside an obstacle lead round it.
    Map,
    /// For the viewport. Thin water is left out, and the ground is smooth and has no river bed.
    Display,
};

/// On display, narrower water is neither meshed nor solved.
inline constexpr double thinWaterPixels = 1.5;

inline double leastWidthFor(Sampling sampling, double pixelSize) {
    return sampling == Sampling::Display ? thinWaterPixels * pixelSize : 0;
}

} // namespace thalweg
