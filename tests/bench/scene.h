#pragma once

#include "base/raster.h"
#include "bed/bed.h"

namespace thalweg {

/// A meander that winds through 2048² pixels of 1 m, between two banks of 5,000 segments each.
struct MeanderScene {
    static constexpr int side = 2048;
    static constexpr double discharge = 300;
    static constexpr double width = 120;
    static constexpr Window window{{0, side}, 1, side, side};

    static const MeanderScene& get();

    Outline outline;
    Bed bed{.crossSection = CrossSection()};
    std::array<std::vector<Segment>, 2> banks; ///< Right, then left.
    Raster depth;
};

} // namespace thalweg
