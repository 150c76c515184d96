#pragma once

#include "geometry/segment_index.h"
#include "network/river_network.h"

namespace thalweg {

/// A water polygon that came with a discharge or a depth.
struct MeasuredArea {
    SegmentIndex shore;
    std::optional<double> discharge;
    std::optional<double> depth;
};

/// Gives those values to the centre lines that were made for each area, which have the id 0. A
/// discharge holds where the water leaves the area, if that is by one line.
void takeAreaAttributes(std::vector<Reach>& reaches, const std::vector<MeasuredArea>& areas);

} // namespace thalweg
