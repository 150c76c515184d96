#pragma once

// Tiles that have no place of their own are laid out from their names.

#include "gis/dem_tile.h"

namespace thalweg {

/// The places of a web map's tiles, named ZOOM/X/Y, in Web Mercator. Empty unless all are so named.
std::vector<GeoTransform> webMapPlacesOf(const std::vector<DemTile>& tiles);

/// The pixel at which each tile of a heightmap starts, from names such as "h_x1_y0" or "h_1_0".
/// Programs differ on which way the numbers run, and on whether neighbours share a row of pixels,
/// so both are taken from how well the edges fit. Throws if the names give no grid.
std::vector<Point> cornersFromNames(std::vector<DemTile>& tiles);

} // namespace thalweg
