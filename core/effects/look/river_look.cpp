#include "look/river_look.h"

#include "look/ground_textures.h"

namespace thalweg {

const std::vector<std::pair<std::string, WaterLook>>& waterPresets() {
    static const std::vector<std::pair<std::string, WaterLook>> presets{
        {"clear", {{0.012, 0.042, 0.044}, 3}},
        {"alpine", {{0.008, 0.075, 0.085}, 7}},
        {"glacial", {{0.11, 0.27, 0.27}, 0.8}},
        {"peat", {{0.012, 0.0055, 0.0016}, 1.4, 1.25, 0.9}},
        {"lowland", {{0.034, 0.046, 0.02}, 1.3, 0.8, 0.8}},
        {"flood", {{0.17, 0.115, 0.055}, 0.15, 1.2, 1.4}}};
    return presets;
}

const TilingImage& RiverLook::textureOf(GroundLayer layer) const {
    // Wet shores and bars are of gravel, and so take a user's own.
    const GroundLayer own =
        layer == GroundLayer::WetShore || layer == GroundLayer::Bar ? GroundLayer::Gravel : layer;
    return ownTextures.contains(own) ? *ownTextures.at(own) : groundTextureOf(layer);
}

const TilingImage& RiverLook::bedOf(std::size_t water) const {
    return water < waters.size() && waters[water].bed ? *waters[water].bed
                                                      : textureOf(GroundLayer::Gravel);
}

} // namespace thalweg
