#pragma once

#include "base/hash.h"
#include "preview/camera.h"
#include "preview/tile_id.h"

#include <map>
#include <memory>

namespace thalweg {

using Texel = std::array<float, 4>;

struct TilePixels {
    Key key = 0;
    std::vector<Texel> texels; ///< North row first. Empty where the layer has nothing to show.

    std::size_t bytes() const { return texels.size() * sizeof(Texel); }
};

enum class Layer {
    Flow,    ///< East and north in m/s, depth, and the signed distance to the bank.
    Relief,  ///< The height of ground or water, its slopes east and north, and 1 if it is known, or
             ///< up to 2 where erosion has laid it bare.
    Picture, ///< Red, green, blue and alpha, from 0 to 1.
    Surface, ///< Foam, and the shares of the second, third and fourth ripples.
    /// One more than the grade of a natural channel's material, and how bare the ground is.
    Material,
    /// The slopes east and north of the humps over boulders, and their height.
    Humps,
    /// The same, with the shockwaves added as an export has them. It takes the place of `Humps`.
    ExportedWaves,
    Looks, ///< The fractions of the second, third and fourth water.
};
// Places in a texel.
inline constexpr std::size_t flowDepth = 2;
inline constexpr std::size_t bankDistance = 3;
inline constexpr std::size_t reliefHeight = 0;
inline constexpr std::size_t reliefIsKnown = 3;

/// The layers that a tile is drawn from, in the order of `layers.glsl`.
inline std::array<Layer, 7> drawnLayers(bool isAsExported) {
    return {Layer::Flow,    Layer::Relief,   Layer::Picture,
            Layer::Surface, Layer::Material, isAsExported ? Layer::ExportedWaves : Layer::Humps,
            Layer::Looks};
}

/// The pixels that a view has to draw with. Copies share them.
class TileSet {
public:
    using Name = std::pair<Layer, TileId>;
    using Entry = std::pair<const Name, std::shared_ptr<const TilePixels>>;

    std::map<Name, std::shared_ptr<const TilePixels>> tiles;

    /// The tile itself, or else the finest that covers it, or else null.
    const Entry* covering(Layer layer, TileId id) const;
    /// Interpolated in the finest tile there is.
    std::optional<Texel> sample(Layer layer, Point point) const;

    /// Nothing on land.
    std::optional<Point> velocityAt(Point point) const;
    /// On the ground or the water, and at the camera's own level where neither is known.
    Position drape(const Camera& camera, Point point) const;
    /// What is seen at a pixel.
    Position pick(const Camera& camera, Point pixel) const;
};

} // namespace thalweg
