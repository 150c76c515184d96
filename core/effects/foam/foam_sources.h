#pragma once

#include "banks/layout.h"
#include "foam/foam.h"
#include "waves/crests.h"

namespace thalweg {

using FoamSources = std::vector<FoamSource>;

/// Adds sources round an obstacle's waterline, in its wake, and along its highest crests.
void addObstacleSources(const NearFlow& flow, const Crests& crests, const FoamSettings& settings,
                        FoamSources& sources);

/// Adds sources across the channel wherever it falls steeply. `levels` has one for each station.
void addDropSources(std::span<const Station> stations, std::span<const double> levels,
                    const FoamSettings& settings, FoamSources& sources);

/// Adds sources at the corners of a tributary's mouth, by the shear between it and its host.
void addShearSources(const BankLayout& layout, const Span& span, const FoamSettings& settings,
                     FoamSources& sources);

} // namespace thalweg
