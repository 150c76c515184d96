#pragma once

#include "level/channel_bed.h"

namespace thalweg {

/// Whether a structure has one lake on both sides, so that the water has nowhere to fall.
bool standsInLake(const PlacedStructure& placed, const std::vector<int>& lakes);

/// A DEM shows a weir as a short ramp, if at all. This gathers that ramp's fall at the brink.
void gatherFallsAtStructures(const BedSources& sources, std::vector<double>& reference);

/// Shapes the bed of each structure: a level crest, the underside of the falling sheet, and a
/// plunge pool. The profile over that bed gives the head, the sheet and the jump.
void buildStructures(const BedSources& sources, const std::vector<double>& reference,
                     ChannelBed& bed);

} // namespace thalweg
