#pragma once

#include "fields/surface_tiles.h"
#include "values/values.h"

namespace thalweg {

/// The water that effects are worked out from. It must outlive this.
struct WaterSource : CellSource {
    WaterSource(const Water& own, Caches& ownCaches, std::stop_token ownStop = {})
        : CellSource(own.cells()), water(own), caches(ownCaches), stop(std::move(ownStop)) {}

    /// Changes whenever the flow in a box does.
    Key flowKeyOver(const Box& box) const;
    FlowRasters flowIn(const Window& window) const;

    const Water& water; ///< It gives the settings and the obstacles.
    Caches& caches;
    std::stop_token stop;
};

} // namespace thalweg
