#include "preview/tile_recipes.h"

#include "region_effects/standing_waves.h"

namespace thalweg {
namespace {

TileRecipe wavesRecipe(const World& world, TileId id, WaveKinds kinds) {
    const Key key = standingWavesKeyIn(wideWaterOf(world, id), id.window().bounds(), kinds);
    if (key == 0) {
        return {};
    }
    return {hashOf("waves tile", id.level, id.index, key, kinds),
            [&world, id, kinds](const std::stop_token& stop) {
                auto [height, east, north] =
                    standingWavesIn(wideWaterOf(world, id, stop), id.window(), kinds);
                return texelsOfChannels({std::move(east), std::move(north), std::move(height)});
            }};
}

} // namespace

TileRecipe humpsRecipe(const World& world, TileId id) {
    return wavesRecipe(world, id, WaveKinds::Humps);
}

TileRecipe exportedWavesRecipe(const World& world, TileId id) {
    return wavesRecipe(world, id, WaveKinds::HumpsAndCrests);
}

} // namespace thalweg
