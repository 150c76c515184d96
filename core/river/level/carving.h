#pragma once

#include "level/water_surface.h"

namespace thalweg {

/// The cross-section of the land beside the water. It is swept along every shore: higher ground is
/// cut down to it, and ground too low to hold the water is built up into a levee.
class BankProfile {
public:
    /// Each point is a distance from the water and a height above it, both rising. The last
    /// distance is how far the ground is changed.
    BankProfile(const Polyline& points, double leveeHeight, double leveeWidth);

    double range() const { return range_; }
    Key key() const { return key_; }

    /// Returns the least and the greatest height above the water, at a distance under `range`. The
    /// limits diverge towards `range`, which blends the bank into any ground without a step.
    std::array<double, 2> limitsAt(double apart) const;
    /// Returns the first metres of the profile, with no levee.
    BankProfile foot() const { return {foot_, 0, 0}; }
    /// Returns the tightest limits at a distance or beyond it.
    std::array<double, 2> limitsFrom(double apart) const;

private:
    std::vector<std::array<double, 2>> limits_;
    std::vector<std::array<double, 2>> tightest_;
    Polyline foot_;
    double range_;
    Key key_;
};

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
