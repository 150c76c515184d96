#pragma once

#include "foam/foam_sources.h"
#include "level/water_level.h"

namespace thalweg {

/// Adds sources wherever a steady profile loses energy quickly, and across the roller of each of
/// its jumps. `flows` has one for each station.
void addWhiteWaterSources(std::span<const Station> stations, std::span<const StationFlow> flows,
                          const FoamSettings& settings, FoamSources& sources);

} // namespace thalweg
