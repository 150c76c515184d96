#include "preview/tile_recipes.h"

#include "base/easing.h"

namespace thalweg {
namespace {

/// Blue water, which its load turns brown.
Texel runoffColour(float depth, float load, double cellSize) {
    constexpr std::array clear{0.16, 0.42, 0.70};
    constexpr std::array muddy{0.66, 0.47, 0.25};
    if (std::isnan(depth)) {
        return {};
    }
    const double plainDepth = 0.08 * std::pow(cellSize, 0.6);
    const double mud = load / (load + 25 * depth + 1e-9);
    Texel colour{
        0, 0, 0,
        static_cast<float>(0.9 * smootherStep(std::sqrt(std::max(0.0, depth / plainDepth))))};
    for (int channel = 0; channel < 3; ++channel) {
        colour[channel] = static_cast<float>(mix(clear[channel], muddy[channel], mud));
    }
    return colour;
}

/// The colours of both are red, green, blue and opacity, and are not premultiplied.
void layOver(const std::vector<std::uint8_t>& bytes, float opacity, std::vector<Texel>& texels) {
    for (std::size_t pixel = 0; pixel < texels.size(); ++pixel) {
        Texel& under = texels[pixel];
        const float cover = opacity * static_cast<float>(bytes[4 * pixel + 3]) / 255;
        under[3] += cover * (1 - under[3]);
        for (std::size_t channel = 0; channel < 3 && cover > 0; ++channel) {
            under[channel] +=
                (static_cast<float>(bytes[4 * pixel + channel]) / 255 - under[channel]) * cover /
                under[3];
        }
    }
}

TileRecipe runoffRecipe(const Terrain::Erosion& erosion, TileId id) {
    if (!erosion.water.bounds().touches(id.window().bounds())) {
        return {};
    }
    const auto make = [&erosion, id](const std::stop_token&) {
        const Raster water = erosion.water.heights(id.window());
        std::vector<Texel> texels(water.values.size());
        std::ranges::transform(water.values, erosion.load->heights(id.window()).values,
                               texels.begin(), [&](float depth, float load) {
                                   return runoffColour(depth, load, erosion.water.grid().pixelSize);
                               });
        return texels;
    };
    return {hashOf("runoff tile", id.level, id.index, erosion.water.key()), make};
}

} // namespace

TileRecipe pictureRecipe(const World& world, TileId id) {
    if (world.showsRunoff()) {
        return runoffRecipe(*world.terrain->erosion, id);
    }
    auto pictures = world.pictures;
    std::erase_if(pictures, [&](const auto& picture) {
        return !picture->image->bounds().touches(id.window().bounds());
    });
    Key key = hashOf("picture tile", id.level, id.index);
    for (const auto& picture : pictures) {
        key = hashOf(key, picture->image->key(), picture->opacity);
    }
    const auto make = [pictures, id](const std::stop_token&) {
        std::vector<Texel> texels(std::size_t{TileId::pixels} * TileId::pixels);
        for (const auto& picture : pictures) {
            layOver(picture->image->read(id.window()), static_cast<float>(picture->opacity),
                    texels);
        }
        return texels;
    };
    return pictures.empty() ? TileRecipe() : TileRecipe{key, make};
}

} // namespace thalweg
