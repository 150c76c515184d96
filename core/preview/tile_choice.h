#pragma once

#include "preview/tile_set.h"
#include "preview/world.h"

namespace thalweg {

/// Tiles that cover the view without overlap, each as fine as its distance needs, nearest first.
std::vector<TileId> tilesInView(const Camera& camera, const World& world);

/// The tile from which a layer of another is drawn. Relief and foam stop at the detail they have.
TileId sourceOf(Layer layer, TileId id, const World& world, double exportPixel = 0);

} // namespace thalweg
