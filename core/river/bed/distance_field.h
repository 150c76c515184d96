#pragma once

#include "base/raster.h"
#include "geometry/segment_index.h"

namespace thalweg {

/// The exact distance in metres from each pixel's centre to the nearest bank: positive where
/// `depth` is above zero and negative elsewhere, with `noValue` more than `landRange` metres out
/// on land. Meant for windows of some tens of pixels, as it works in floats.
Raster signedDistances(std::span<const SegmentIndex* const> banks, const Window& window,
                       const Raster& depth, double landRange);

} // namespace thalweg
