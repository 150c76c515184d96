#pragma once

#include "bed/distance_field.h"
#include "fields/flow_field.h"

namespace thalweg {

/// The banks of some cells, which stay alive here even if the cache forgets their outlines.
class HeldBanks {
public:
    void add(const FlowField& field, int cell) {
        banks_.push_back(&outlines_.emplace_back(field.outline(cell))->banks);
    }

    /// As `signedDistances` gives them.
    Raster distancesIn(const Window& window, const Raster& depth, double landRange) const {
        return signedDistances(banks_, window, depth, landRange);
    }

private:
    std::vector<std::shared_ptr<const Outline>> outlines_;
    std::vector<const SegmentIndex*> banks_;
};

} // namespace thalweg
