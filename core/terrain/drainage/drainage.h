#pragma once

#include "base/raster.h"

#include <stop_token>

namespace thalweg {

/// Where the water of each cell goes. Cells are numbered as in a raster.
struct Drainage {
    static constexpr int nowhere = -1;

    std::vector<int> receivers;
    std::vector<int> order; ///< The cells that drain, each after its receiver.
    /// How many cells drain through each cell, itself included.
    std::vector<int> cellsAbove;
};

/// Every cell drains to the edge or to the sea, and out of a pit by its lowest pass: the least-cost
/// search of Metz, Mitasova and Harmon (2011). Cells with no height are an edge if they connect to
/// the raster's edge, and are otherwise walls. `wander` bends streams where no valley guides them.
Drainage drainageOf(const Raster& heights, double seaLevel, double wander = 0,
                    const std::stop_token& stop = {});

} // namespace thalweg
