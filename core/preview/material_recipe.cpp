#include "preview/tile_recipes.h"

#include "region_effects/channel_maps.h"

namespace thalweg {
namespace {

/// The cells that are wide enough to be more than a line in a tile.
WaterSource wideWaterOf(const World& world, TileId id, const std::stop_token& stop) {
    WaterSource source = world.source(stop);
    source.cellsTouching = [all = source.cellsTouching, id](const Box& box) {
        std::vector<WaterCell> cells = all(box);
        std::erase_if(cells, [&](const WaterCell& cell) { return isThin(cell.cell(), id); });
        return cells;
    };
    return source;
}

std::vector<Texel> drawMaterialTile(const World& world, TileId id, const std::stop_token& stop) {
    const WaterSource source = wideWaterOf(world, id, stop);
    const auto [grade, cover] =
        materialsIn(source, source.caches.shapes, id.window(), source.flowIn(id.window()));
    const Raster humps = humpsIn(source, id.window(1));
    const auto run = static_cast<float>(2 * id.pixelSize());
    std::vector<Texel> texels;
    texels.reserve(grade.values.size());
    for (int row = 0; row < TileId::pixels; ++row) {
        for (int column = 0; column < TileId::pixels; ++column) {
            texels.push_back({1 + grade.at(column, row), cover.at(column, row),
                              (humps.at(column + 2, row + 1) - humps.at(column, row + 1)) / run,
                              (humps.at(column + 1, row) - humps.at(column + 1, row + 2)) / run});
        }
    }
    return texels;
}

} // namespace

TileRecipe materialRecipe(const World& world, TileId id) {
    const WaterSource source = wideWaterOf(world, id, {});
    const Box bounds = id.window(1).bounds();
    const Key shores = hasMaterials(*world.water) ? materialsKeyIn(source, bounds) : 0;
    if (shores == 0) {
        return {};
    }
    return {hashOf("material tile", id.level, id.index, shores, source.flowKeyOver(bounds),
                   humpsKeyIn(source, bounds)),
            std::bind_front(drawMaterialTile, std::cref(world), id)};
}

} // namespace thalweg
