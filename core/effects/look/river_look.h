#pragma once

#include "look/ground_layers.h"
#include "look/tiling_image.h"

#include <map>
#include <memory>
#include <string>

namespace thalweg {

/// The look of one kind of water.
struct WaterLook {
    Colour colour{};                        ///< That of deep water.
    double clarity = 0;                     ///< The metres that one sees into it.
    double foam = 1;                        ///< Scales how white its foam is.
    double ripples = 1;                     ///< Scales the slopes of its ripples.
    std::shared_ptr<const TilingImage> bed; ///< A user's picture of all its bed. It may be null.
};

/// The first is that of a project with no look node.
const std::vector<std::pair<std::string, WaterLook>>& waterPresets();

struct Daylight {
    double sunHeading = 319; ///< Degrees clockwise from north.
    double sunElevation = 35;
    double sunStrength = 2.35;
    Colour sun{1, 0.9, 0.76};
    Colour sky{0.13, 0.3, 0.68};
    Colour horizon{0.62, 0.73, 0.85};
    double clouds = 0.4;        ///< The fraction of the sky that they cover.
    double visibility = 12'000; ///< The metres over which haze takes away all but 1/e.
};

/// All that the material is told about a project.
struct RiverLook {
    static constexpr std::size_t mostWaters = 4;

    const TilingImage& textureOf(GroundLayer layer) const;
    /// What a water shows on its bed where it has a picture for that, or there is no terrain.
    const TilingImage& bedOf(std::size_t water) const;

    /// The first is wherever the others are not.
    std::vector<WaterLook> waters{waterPresets().front().second};
    Daylight daylight;
    Colour foamColour{0.62, 0.64, 0.63};
    double caustics = 1;
    double woods = 1;        ///< Scales how much land the trees cover.
    double textureScale = 1; ///< Scales the side of each of the ground's textures.
    std::map<GroundLayer, std::shared_ptr<const TilingImage>> ownTextures;
    /// No look node has given it. Its trees are then not exported.
    bool isStandIn = true;
};

} // namespace thalweg
