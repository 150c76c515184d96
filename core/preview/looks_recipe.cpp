#include "preview/tile_recipes.h"

#include "region_effects/look_fractions.h"

namespace thalweg {

TileRecipe looksRecipe(const World& world, TileId id) {
    const Key key = lookFractionsKeyOver(world.source(), id.window(3).bounds());
    if (key == 0) {
        return {};
    }
    return {hashOf("looks tile", id.level, id.index, key),
            [&world, id](const std::stop_token& stop) {
                const std::array<Raster, 3> fractions =
                    lookFractionsIn(world.source(stop), id.window());
                return texelsOfChannels({fractions.begin(), fractions.end()});
            }};
}

} // namespace thalweg
