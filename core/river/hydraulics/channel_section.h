#pragma once

#include "hydraulics/resistance.h"

#include <vector>

namespace thalweg {

/// One point of a surveyed cross-section, in metres above its lowest.
struct Sounding {
    float rise = 0;
    float sill = 0; ///< The water must stand this high to reach it from the deepest line.
};

/// The part of a cross-section that is under water.
struct WettedSection {
    double area = 0;
    double width = 0;  ///< At the surface.
    double depth = 0;  ///< The uniform depth that would have the same friction.
    double moment = 0; ///< The integral of depth below the surface over the area.
};

/// A cross-section of a channel, and the stretch that leads down to it from the one before. A depth
/// is measured from `bed`.
struct ChannelSection {
    double along = 0;
    double discharge = 0;
    double bed = 0; ///< The lowest height.
    double width = 0;
    Resistance resistance;
    /// These lie evenly across the width. Without any, the section is a rectangle.
    std::vector<Sounding> soundings;
    /// Metres of head that the stretch loses beyond its friction. It may be negative.
    double extraLoss = 0;

    WettedSection wettedAt(double depth) const;
    /// The height of the energy line.
    double headAt(double depth) const;
    double frictionSlopeAt(double depth) const;
    double froudeAt(double depth) const;
    /// The momentum flux and the pressure, over the water's weight. A jump conserves it.
    double specificForceAt(double depth) const;
    double depthForFroude(double froude) const;
    double depthForFrictionSlope(double slope) const;
};

} // namespace thalweg
