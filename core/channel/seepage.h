#pragma once

#include "channel/bed.h"

namespace thalweg {

/// The discharge per metre at a place in a triangle, as the lowest Raviart–Thomas element has it:
/// each side's flow runs straight out from the opposite corner.
Point fluxIn(const std::array<Point, 3>& corners, const SideFlows& flows, const Barycentric& at);

/// A flow that cancels an outline's seepage and evaporation at its banks, and spreads them over the
/// water instead. None of it crosses any other edge of the outline. It is empty if there are none.
std::vector<SideFlows> seepageOver(const Bed& bed, const Outline& outline);

} // namespace thalweg
