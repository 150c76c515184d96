#pragma once

#include "look/ground_layers.h"
#include "look/tiling_image.h"

namespace thalweg {

/// Returns a layer's generated texture, which has sRGB colour and, as alpha, its height.
const TilingImage& groundTextureOf(GroundLayer layer);

/// Makes a texture of that kind from a picture's red, green and blue, or its grey, from 0 to 1.
/// They must have the usual side. What is brighter than its surroundings is taken to be higher.
TilingImage groundTextureOfPicture(const std::vector<Raster>& bands);

/// The metres between the lowest and the highest of such a texture, over its side.
inline constexpr double groundReliefPerSide = 0.015;

} // namespace thalweg
