#pragma once

#include "banks/layout.h"
#include "base/pixel_grid.h"

#include <functional>

namespace thalweg {

/// A stream that is narrower than this slips between the pixels' centres, or is sampled too
/// coarsely to keep its discharge. A map draws it from its centre line instead.
inline constexpr double thinStreamPixels = 2.5;
/// A thin stream may wet pixels up to this far beyond its banks.
inline constexpr int thinStreamSpillPixels = 2;

/// Whether all of a cell's water is in thin streams, so that a map has no use for its mesh.
bool hasOnlyThinStreams(const Cell& cell, double pixelSize);

/// The part of a thin stream that lies in one pixel.
struct StreamFragment {
    int column = 0;
    int row = 0;
    StationRef interval;
    double along = 0;    ///< The position in the interval, from 0 to 1.
    double fraction = 0; ///< Its fraction of the interval's water.
};

/// Widens the thin streams of a cell to a pixel at least, and cuts them up by a window's pixels.
/// Every pixel that a centre line touches gets a fragment, and some get several.
void scanThinStreams(const BankLayout& layout, const Cell& cell, const Window& window,
                     const std::function<void(const StreamFragment&)>& visit);

} // namespace thalweg
