#pragma once

// A DEM may be far too large to read whole, so it is judged from short runs of its pixels.

#include "base/raster.h"

#include <functional>

namespace thalweg {

/// Gives an image's values in a rectangle of its pixels, with not-a-number for missing ones.
using PixelReader = std::function<Raster(const PixelRect&)>;

/// Neighbouring pixels of one row.
struct Transect {
    GridIndex start;
    std::vector<float> values;
};

using Transects = std::vector<Transect>;

/// Transects on a lattice that reaches all four edges of an image, row by row.
Transects transectsOf(const PixelReader& read, int columns, int rows);

/// The finite values, sorted.
std::vector<float> valuesIn(const Transects& transects);

/// The differences between neighbours that both have a value, unsigned and sorted.
std::vector<float> stepsIn(const Transects& transects);

/// The value that this fraction of the sorted values lie below, or 0 if there are none.
float quantileOf(const std::vector<float>& sorted, double fraction);

/// The mean step between neighbours, as a fraction of the mean distance from the median. It is
/// near 0 for ground, and over 1 for noise.
double roughnessOf(const Transects& transects);

} // namespace thalweg
