#pragma once

#include "document/document.h"
#include "values/values.h"

namespace thalweg {

/// Returns a water with a look node's preset and settings laid over it.
WaterLook restyledWater(const Node& node, WaterLook water);
/// Lays a look node's settings for the whole project over a look. It reads no file.
void restyleScene(const Node& node, RiverLook& look);

/// Returns the picture that a parameter names, as a texture for the ground. It is null if there is
/// none.
std::shared_ptr<const TilingImage> pictureOf(const Node& node, const std::string& parameter,
                                             ResultCache& cache);

/// The name of the parameter that replaces a layer's texture.
inline std::string textureParameterOf(GroundLayer layer) {
    return std::string(nameOf(layer)) + "_texture";
}

} // namespace thalweg
