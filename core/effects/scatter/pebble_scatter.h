#pragma once

#include "scatter/pebbles.h"

namespace thalweg {

/// The greatest fraction of a full bed that leaves scattered pebbles room to look random.
inline constexpr double densestPebbleScatter = 0.25;

/// Returns a fraction of a full bed's pebbles, at a cost in proportion. They have a bed's sizes and
/// directions, never overlap, and do not depend on the box that they are asked for in.
std::vector<Pebble> scatterPebbles(const Box& box, double fraction, const PebbleSettings& settings,
                                   const SpotAt& spotAt);

} // namespace thalweg
