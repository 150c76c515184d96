#pragma once

#include "preview/tile_set.h"
#include "preview/world.h"

namespace thalweg {

/// How to make one layer of a tile. The world must outlive it.
struct TileRecipe {
    Key key = 0; ///< Covers all that the pixels depend on.
    /// Empty if there is nothing to show.
    std::function<std::vector<Texel>(const std::stop_token&)> make;
};

TileRecipe flowRecipe(const World& world, TileId id);
TileRecipe reliefRecipe(const World& world, TileId id);
TileRecipe pictureRecipe(const World& world, TileId id);
TileRecipe surfaceRecipe(const World& world, TileId id);
TileRecipe materialRecipe(const World& world, TileId id);
TileRecipe humpsRecipe(const World& world, TileId id);
TileRecipe exportedWavesRecipe(const World& world, TileId id);
TileRecipe looksRecipe(const World& world, TileId id);

/// Returns texels with a channel for each raster, or none if all would be 0.
std::vector<Texel> texelsOfChannels(const std::vector<Raster>& channels);
/// The world's water, less the cells that are only lines in a tile.
WaterSource wideWaterOf(const World& world, TileId id, const std::stop_token& stop = {});

/// Such water is drawn as a line.
inline bool isThin(const Cell& cell, TileId id) {
    return cell.widest < thinWaterPixels * id.pixelSize();
}

} // namespace thalweg
