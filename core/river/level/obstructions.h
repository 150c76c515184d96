#pragma once

#include "level/long_profile.h"

namespace thalweg {

/// Replaces the heights of whatever stands across a valley in a DEM, such as a road's embankment, a
/// bridge or a canopy, by the valley's own fall from one side of it to the other.
void passOverObstructions(std::vector<ProfileSample>& samples);

} // namespace thalweg
