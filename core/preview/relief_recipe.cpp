#include "preview/tile_recipes.h"

#include "fields/surface_tiles.h"

#include <algorithm>

namespace thalweg {
namespace {

/// The viewport lays the water on top of carved ground, and on no other.
std::optional<SurfaceTiles> waterOver(const World& world, TileId id) {
    if (!world.terrain->carving || !world.water->levels) {
        return std::nullopt;
    }
    return SurfaceTiles(world.cells(), id.grid(), world.evaluator->caches(), Sampling::Display);
}

/// Gives each unknown pixel the height of a known one close by, so that the mesh has no cliff at
/// the edge of the DEM.
void fillUnknown(Raster& heights) {
    constexpr int nearbyPixels = 8;
    const auto lacks = [](float height) {
        return std::isnan(height);
    };
    for (int pass = 0; pass < nearbyPixels && std::ranges::any_of(heights.values, lacks); ++pass) {
        const Raster before = heights;
        for (int row = 0; row < heights.rows; ++row) {
            for (int column = 0; column < heights.columns; ++column) {
                if (lacks(before.at(column, row))) {
                    heights.at(column, row) = std::fmin(
                        std::fmin(before.at(std::max(column - 1, 0), row),
                                  before.at(std::min(column + 1, heights.columns - 1), row)),
                        std::fmin(before.at(column, std::max(row - 1, 0)),
                                  before.at(column, std::min(row + 1, heights.rows - 1))));
                }
            }
        }
    }
    std::ranges::replace_if(heights.values, lacks,
                            *std::ranges::find_if_not(heights.values, lacks));
}

std::vector<Texel> drawReliefTile(const World& world, TileId id, const std::stop_token& stop) {
    const Window window = id.window(1);
    const Raster bare =
        world.terrain->ground.heights(id.grid(), id.rect(1), Sampling::Display, stop);
    Raster known = bare;
    if (const auto water = waterOver(world, id)) {
        std::ranges::transform(
            water->levels(id.rect(1), stop).values, bare.values, known.values.begin(),
            [](float level, float ground) { return std::isnan(level) ? ground : level; });
    }
    if (std::ranges::all_of(known.values, [](float height) { return std::isnan(height); })) {
        return {};
    }
    fillUnknown(known);
    Raster bareness = world.terrain->erosion ? world.terrain->erosion->barenessIn(window)
                                             : Raster(window.columns, window.rows);
    if (world.terrain->carving && world.water->fullChannel) {
        // The shader draws gravel where low water bares the bed.
        constexpr float baredBed = 2;
        const SurfaceTiles channel(world.water->fullChannel->cells(), id.grid(),
                                   world.evaluator->caches(), Sampling::Display);
        std::ranges::transform(
            channel.levels(id.rect(1), stop).values, bareness.values, bareness.values.begin(),
            [](float level, float own) { return std::isnan(level) ? own : baredBed; });
    }
    const auto run = static_cast<float>(2 * window.pixelSize);
    std::vector<Texel> texels;
    texels.reserve(known.values.size());
    for (int row = 1; row <= TileId::pixels; ++row) {
        for (int column = 1; column <= TileId::pixels; ++column) {
            texels.push_back({known.at(column, row),
                              (known.at(column + 1, row) - known.at(column - 1, row)) / run,
                              (known.at(column, row - 1) - known.at(column, row + 1)) / run,
                              std::isnan(bare.at(column, row)) ? 0 : 1 + bareness.at(column, row)});
        }
    }
    return texels;
}

} // namespace

TileRecipe reliefRecipe(const World& world, TileId id) {
    if (!world.terrain) {
        return {};
    }
    const Box bounds = id.window(1).bounds();
    const auto water = waterOver(world, id);
    return {hashOf("relief tile", id.level, id.index, water ? water->keyWithin(bounds) : 0,
                   world.terrain->ground.keyWithin(bounds, Sampling::Display, id.pixelSize())),
            std::bind_front(drawReliefTile, std::cref(world), id)};
}

} // namespace thalweg
