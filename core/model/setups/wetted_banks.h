#pragma once

#include "bed/cross_section.h"
#include "level/water_level.h"
#include "setups/mesh_obstacles.h"

namespace thalweg {

/// Water that has found its own shores.
struct WettedBanks {
    BankLayout layout;
    WaterLevels levels;
};

/// Lays the banks out again where the water does not reach the channel's own, or goes beyond them:
/// on a surveyed bed with no polygon, and wherever it is lower than the `usual` levels, which may
/// be null. It does so too where meshes stand in the water. The result is nothing if there is no
/// such place.
std::optional<WettedBanks> wettedBanksOf(const Hydraulics& hydraulics, const BankLayout& channel,
                                         const WaterLevels& levels, const WaterLevels* usual,
                                         const CrossSection& crossSection, const Ground& ground,
                                         const MeshesInWater& meshes, const std::stop_token& stop);

} // namespace thalweg
