#pragma once

#include "banks/overlaps.h"

namespace thalweg {

/// A mapped area, cut into parts at the ends of its overlaps.
struct DividedArea {
    std::vector<Span> overlaps;
    std::vector<Polygon> parts; ///< These include the water of the overlaps.
};

/// Finds overlaps where an area is a plain channel with one centre line and no island, and cuts it
/// there. A lake stays whole. `visitors` are the spans that lie in the area or merge with it.
DividedArea divideArea(const MappedArea& area, const Courses& courses,
                       const std::vector<Span>& visitors);

} // namespace thalweg
