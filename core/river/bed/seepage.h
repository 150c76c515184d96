#pragma once

#include "bed/bed.h"

namespace thalweg {

/// The discharge per metre at a place in a triangle, as the lowest Raviart–Thomas element has it:
/// each side's flow runs straight out from the opposite corner.
Point fluxIn(const std::array<Point, 3>& corners, const SideFlows& flows, const Barycentric& at);

/// Returns a flow that cancels an outline's seepage and evaporation at its banks, and spreads them
/// over the water instead. It crosses no other edge of the outline, and is empty if both are 0.
std::vector<SideFlows> seepageOver(const Bed& bed, const Outline& outline);

} // namespace thalweg
