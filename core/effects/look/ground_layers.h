#pragma once

#include <array>

namespace thalweg {

/// The kinds of ground near a river. The first five are the grades of its bed.
enum class GroundLayer {
    Silt,
    Sand,
    Gravel,
    Cobble,
    Rock,
    CutBank,
    Vegetation,
    WetShore,
    Bar,
    Canopy
};

inline constexpr std::array groundLayerNames{"silt", "sand",     "gravel",     "cobble",
                                             "rock", "cut_bank", "vegetation", "wet_shore",
                                             "bar",  "canopy"};
/// The side of each layer's texture. `material_ground.glsl` has the same sizes.
inline constexpr std::array groundLayerMetres{2.0, 2.0, 2.0, 4.0, 8.0, 2.0, 2.0, 2.0, 2.0, 128.0};

/// An engine's terrain is painted with the layers before the canopy.
inline constexpr int paintedLayerCount = static_cast<int>(GroundLayer::Canopy);
/// Our own material makes wet shores and bars out of the bed's grades, and reads only these.
inline constexpr std::array shadedLayers{
    GroundLayer::Silt, GroundLayer::Sand,    GroundLayer::Gravel,     GroundLayer::Cobble,
    GroundLayer::Rock, GroundLayer::CutBank, GroundLayer::Vegetation, GroundLayer::Canopy};

inline const char* nameOf(GroundLayer layer) {
    return groundLayerNames.at(static_cast<int>(layer));
}

/// What decides the ground's cover at one place.
struct GroundCover {
    float inland = 0;   ///< The metres from the water, which are negative under it.
    float grade = -1;   ///< That of the bare ground. It is negative beside a plain channel.
    float bareness = 0; ///< The fraction of the ground that no plants cover.
    float eroded = 0;   ///< How far erosion has laid it bare, from 0 to 1.
};

/// Returns the fraction that each painted layer has. They add up to 1.
std::array<float, paintedLayerCount> groundWeightsOf(const GroundCover& cover, double steepness);

} // namespace thalweg
