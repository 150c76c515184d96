#pragma once

#include "evaluator/evaluator.h"
#include "fields/blended_ground.h"
#include "node_data/common_parameters.h"

// For the nodes that work on the ground as one grid of cells.

namespace thalweg {

struct GridLimits {
    double usualCells = 0; ///< An automatic cell is doubled until there are no more.
    double mostCells = 0;
    /// In an extent, an automatic cell is halved until there are as many.
    double leastCells = 0;
};

/// From a node's extent and cell size, and on the ground's own lattice where it can be.
Window groundWindowOf(const Node& node, const TerrainTiles& ground, GridLimits limits);
/// On all threads.
Raster heightsIn(const TerrainTiles& ground, const Window& window, const std::stop_token& stop);

/// A raster, to be read at any scale as the ground is. `key` must cover both it and its place.
TerrainTiles tilesOf(std::shared_ptr<const Raster> raster, const Window& window, Key key,
                     ResultCache& cache);

/// Reads a node's "mask" parameter. A PNG has no place, and is laid over the terrain from its
/// south-west corner.
std::optional<GroundMask> maskOf(const NodeContext& context, const Box& terrain);

} // namespace thalweg
