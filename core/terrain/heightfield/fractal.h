#pragma once

#include "base/point.h"

namespace thalweg {

/// A sum of octaves of gradient noise, after Musgrave, Kolb and Mace (1989).
struct Fractal {
    double wavelength = 1000; ///< The wavelength of the broadest octave, in metres.
    /// Height differences grow with this power of distance.
    double hurst = 1;
    double ridges = 0; ///< From 0 for rolling hills, to 1 for sharp crests.
    double warp = 0;   ///< How far the map is bent, in wavelengths.
    double seed = 1;

    /// Returns a value from about −1 to 1. Octaves fade out as they shrink to two pixels.
    double at(Point point, double pixelSize) const;
};

} // namespace thalweg
