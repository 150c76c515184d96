#include "preview/tile_recipes.h"

#include "region_effects/channel_maps.h"

namespace thalweg {

TileRecipe materialRecipe(const World& world, TileId id) {
    const WaterSource wide = wideWaterOf(world, id);
    const Box bounds = id.window().bounds();
    const Key shores = hasMaterials(*world.water) ? materialsKeyIn(wide, bounds) : 0;
    if (shores == 0) {
        return {};
    }
    return {hashOf("material tile", id.level, id.index, shores, wide.flowKeyOver(bounds)),
            [&world, id](const std::stop_token& stop) {
                const WaterSource source = wideWaterOf(world, id, stop);
                auto [grade, cover] = materialsIn(source, source.caches.shapes, id.window(),
                                                  source.flowIn(id.window()));
                std::ranges::for_each(grade.values, [](float& value) { value += 1; });
                return texelsOfChannels({std::move(grade), std::move(cover)});
            }};
}

} // namespace thalweg
