#pragma once

#include "level/water_surface.h"

namespace thalweg {

/// What shapes the bed of a cell, beside its banks and its stations' depths.
struct BedRelief {
    const BankLayout& layout;
    const Cell& cell;
    const WaterLevels& levels;
    HeightAt ground;   ///< It is empty if there is no terrain.
    HeightAt sculpted; ///< What the Terrain brush has added to that. It may be empty.
};

/// Whether any of a cell's bed is the terrain itself.
bool liesOnGround(const BankLayout& layout, const Cell& cell, const WaterLevels& levels);

/// Gives a bed its structures, its lakes' depths, the work of the Terrain brush, and the ground
/// that it is to keep.
void addRelief(const BedRelief& relief, const Outline& outline, Bed& bed);

} // namespace thalweg
