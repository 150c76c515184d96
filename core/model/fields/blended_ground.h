#pragma once

#include "fields/terrain_tiles.h"

#include <optional>

namespace thalweg {

enum class BlendMode { Over, Add, Lowest, Highest };

/// Values from 0 to 1 over the map.
struct GroundMask {
    TerrainTiles values;
    Point shift; ///< This takes the mask's own coordinates to the map's.

    Window placeOf(Window window) const {
        window.northWest = window.northWest - shift;
        return window;
    }
};

struct BlendSettings {
    BlendMode mode = BlendMode::Over;
    double feather =
        0; ///< The other ground fades in over this many metres from its edges and holes.
    Box extent = everywhere;
    std::optional<GroundMask> mask;
    bool needsBase = false; ///< The other ground is only a change, and fills none of the holes.
};

/// Two grounds as one. Where only one of them has a height, that is the result.
TerrainTiles blended(TerrainTiles base, TerrainTiles other, BlendSettings settings,
                     ResultCache& cache);

} // namespace thalweg
