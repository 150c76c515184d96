#include "preview/tile_recipes.h"

namespace thalweg {

std::vector<Texel> texelsOfChannels(const std::vector<Raster>& channels) {
    std::vector<Texel> texels(channels.front().values.size());
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        for (std::size_t pixel = 0; pixel < texels.size(); ++pixel) {
            texels[pixel][channel] = channels[channel].values[pixel];
        }
    }
    return std::ranges::count(texels, Texel()) == std::ssize(texels) ? std::vector<Texel>()
                                                                     : texels;
}

WaterSource wideWaterOf(const World& world, TileId id, const std::stop_token& stop) {
    WaterSource source = world.source(stop);
    source.cellsTouching = [all = source.cellsTouching, id](const Box& box) {
        std::vector<WaterCell> cells = all(box);
        std::erase_if(cells, [&](const WaterCell& cell) { return isThin(cell.cell(), id); });
        return cells;
    };
    return source;
}

} // namespace thalweg
