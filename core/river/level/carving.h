#pragma once

#include "level/bank_profile.h"
#include "level/water_surface.h"

namespace thalweg {

/// Reshapes the ground beside some shores. What lies under the water is left to `seatWater`.
void carveBanks(std::span<const ShoreEdge> shores, const BankProfile& profile, const Window& window,
                Raster& ground);

/// Cuts the ground under obstacles down to the water, so that it does not show through them.
void levelFootings(const CellSurface& surface, const Window& window, Raster& ground);

/// Puts the bed under each wet pixel, and raises any dry pixel that is lower than the water in a
/// pixel next to it. `levels` has one more pixel all round than the other two.
void seatWater(const Raster& levels, const Raster& depths, Raster& ground);

/// Marks the pixels of a bed that is the terrain itself, by setting them to 1.
void markGroundBed(const Bed& bed, const Window& window, Raster& marks);

} // namespace thalweg
