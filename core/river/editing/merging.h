#pragma once

#include "network/river_network.h"

namespace thalweg {

/// Two networks as one. A loose mouth of either is joined to a line of the other that is within
/// `snap` metres or half its width, and so is a source that touches one. The second's ids are
/// raised.
RiverNetwork merged(RiverNetwork first, const RiverNetwork& second, double snap);

/// The position of a reach in a network that it may have been merged into, or -1.
int indexAfterMerging(const RiverNetwork& network, const Reach& reach);

} // namespace thalweg
