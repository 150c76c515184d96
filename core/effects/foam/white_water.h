#pragma once

#include "foam/foam_sources.h"
#include "level/water_level.h"
#include "obstacles/boulder.h"

namespace thalweg {

/// Adds sources wherever a steady profile loses energy quickly, and across the roller of each of
/// its jumps. `flows` has one for each station.
void addWhiteWaterSources(std::span<const Station> stations, std::span<const StationFlow> flows,
                          const FoamSettings& settings, FoamSources& sources);

/// Adds the sheet and the roller of each step whose foot lies in a span.
void addStepSources(const Course& course, const Span& span, const FoamSettings& settings,
                    FoamSources& sources);

/// Adds what a current sheds from a boulder that reaches its surface, or nearly does.
void addBoulderSource(const Boulder& boulder, Point velocity, const FoamSettings& settings,
                      FoamSources& sources);

} // namespace thalweg
