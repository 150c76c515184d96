#pragma once

#include "geometry/polyline.h"
#include "geometry/segment_index.h"

namespace thalweg {

/// A part of a line, between two distances along it.
struct Stretch {
    double from = 0;
    double to = 0;
};

/// The parts of a line that are inside some closed rings, or those that are outside.
std::vector<Stretch> stretchesOf(const MeasuredLine& line, const SegmentIndex& edges, bool inside);

} // namespace thalweg
