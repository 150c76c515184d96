#include "preview/tile_recipes.h"

#include "base/cancellation.h"
#include "region_effects/foam_map.h"
#include "region_effects/ripple_fractions.h"

namespace thalweg {
namespace {

std::vector<Texel> drawSurfaceTile(const World& world, TileId id, const std::stop_token& stop) {
    const WaterSource source = world.source(stop);
    std::vector<Raster> channels = rippleFractionsIn(source, id.window());
    channels.insert(channels.begin(),
                    foamIn(source, id.window(), thinWaterPixels * id.pixelSize()));
    return texelsOfChannels(channels);
}

} // namespace

TileRecipe surfaceRecipe(const World& world, TileId id) {
    const Box bounds = id.window().bounds();
    const auto isWide = [&](const WaterCell& cell) {
        return !isThin(cell.cell(), id);
    };
    if (std::ranges::none_of(world.shownWater().cellsTouching(bounds), isWide)) {
        return {};
    }
    const WaterSource source = world.source();
    const Key foam = foamKeyIn(source, id.window(), thinWaterPixels * id.pixelSize());
    const Key ripples = rippleFractionsKeyOver(source, bounds);
    if (foam == 0 && ripples == 0) {
        return {};
    }
    return {hashOf("surface tile", id.level, id.index, foam, ripples),
            [&world, id](const std::stop_token& stop) {
                return drawSurfaceTile(world, id, stop);
            }};
}

} // namespace thalweg
