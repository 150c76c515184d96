#pragma once

#include "free_surface/liquid.h"

namespace thalweg {

/// The froth of a cell that has no water.
inline constexpr float noFroth = -1;

/// Returns each cell's whiteness after `seconds`. Air is taken in where water is fast or sheared;
/// it goes along with the water, rises through it, and is lost in `lifetime` seconds.
std::vector<float> frothAfter(const std::vector<float>& froth, const VolumeFractions& cells,
                              const SimulationDomain& domain, float seconds, float lifetime);

} // namespace thalweg
