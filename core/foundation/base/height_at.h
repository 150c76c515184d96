#pragma once

#include "base/point.h"

#include <functional>

namespace thalweg {

/// The ground of the Earth, its sea bed, the Moon and Mars all lies between these heights.
inline constexpr double lowestGroundMetres = -12000;
inline constexpr double highestGroundMetres = 22000;

/// The ground's height at a point, or not-a-number where it is unknown.
using HeightAt = std::function<double(Point)>;

} // namespace thalweg
