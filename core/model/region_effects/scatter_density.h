#pragma once

#include "region_effects/region_scatter.h"

namespace thalweg {

/// How many props of one kind a small square holds, and the ground that they lie on.
struct DensityCell {
    PropKind kind = PropKind::Pebble;
    Point centre;
    double count = 0;
    double size = 0; ///< A pebble's usual length, or a plant's height.
    Point axis;
    double height = 0;
    Point slope;
    double overWater = 0;
};

/// Returns the cells of one of `RegionScatter::squares` that hold any. Pebbles are not grown, and
/// are counted as if each took up the square of its length.
std::vector<DensityCell> densitiesIn(const RegionScatter& scatter, const ScatterSettings& settings,
                                     GridIndex square, double cellMetres);

} // namespace thalweg
