#pragma once

#include "level/water_surface.h"

namespace thalweg {

/// What the bed and the banks are made of.
struct MaterialRasters {
    Raster grade; ///< It runs from 0 for silt to 4 for rock, as `materialNames` has it.
    Raster cover; ///< How much of the ground is bare. It is 1 under water, and 0 where plants grow.
};

/// No bare ground lies farther than this from the bounds of its cell.
inline constexpr double materialRangeMetres = 3;

/// Grades each wet pixel by its current, and each dry one by its nearest shore.
MaterialRasters materialsIn(const Window& window, std::span<const ShoreEdge> shores,
                            const Raster& speeds, const Raster& depths);

} // namespace thalweg
