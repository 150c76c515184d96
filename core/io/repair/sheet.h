#pragma once

#include "network/reach_index.h"
#include "repair/skeleton.h"

namespace thalweg {

/// One connected sheet of mapped water, while its centre lines are being put right.
struct Sheet {
    const Polygon& polygon;
    const SegmentIndex& edges;
    bool isRiver = false; ///< If not, it is a lake or a pond.
    Skeleton skeleton;
    std::vector<int> reaches; ///< The reaches that come near the sheet.
};

} // namespace thalweg
