#include "evaluation/surface_tiles.h"

#include "banks/thin_streams.h"
#include "base/cancellation.h"

namespace thalweg {

Key SurfaceTiles::surfaceKey(int cell) const {
    const Cell& own = field_.layout().cells[cell];
    return hashOf("surface", own.key, levelsKeyOf(levels_, own));
}

std::shared_ptr<const CellSurface> SurfaceTiles::surface(int cell) const {
    return caches_.shapes.make(surfaceKey(cell), [&] {
        return surfaceOf(field_.layout(), field_.layout().cells[cell], *field_.outline(cell),
                         field_.bed(cell)->mesh, levels_);
    });
}

template <typename Draw>
Raster SurfaceTiles::assemble(Key key, const PixelRect& rect, double range,
                              const std::stop_token& stop, Draw draw) const {
    Raster pixels(static_cast<int>(rect.columns), static_cast<int>(rect.rows));
    for (const GridIndex index : rect.tiles(FlowTiles::blockSize)) {
        throwIfStopped(stop);
        const PixelRect block = tileRect(index, FlowTiles::blockSize);
        const Window window = grid_.window(block);
        const std::vector<int> cells =
            field_.layout().cellBounds.touching(window.bounds().grown(range));
        Key blockKey = hashOf(key, grid_, index);
        for (const int cell : cells) {
            blockKey = hashOf(blockKey, surfaceKey(cell));
        }
        copyOverlap(*caches_.tiles.make(blockKey, [&] { return draw(window, cells); }), block,
                    pixels, rect);
    }
    return pixels;
}

Raster SurfaceTiles::levels(const PixelRect& rect, const std::stop_token& stop) const {
    const bool isMap = sampling_ == Sampling::Map;
    const auto draw = [&](const Window& window, const std::vector<int>& cells) {
        Raster pixels(window.columns, window.rows, noValue);
        for (const int cell : cells) {
            if (!isMap || !hasOnlyThinStreams(field_.layout().cells[cell], grid_.pixelSize)) {
                drawSurface(*field_.bed(cell), *surface(cell), window, pixels);
            }
        }
        if (isMap) {
            drawThinLevels(field_.layout(), cells, levels_, window, pixels);
        }
        return pixels;
    };
    return assemble(hashOf("level block", sampling_), rect,
                    isMap ? thinStreamSpillPixels * grid_.pixelSize : 0, stop, draw);
}

Raster SurfaceTiles::carvedGround(const TerrainTiles& terrain, const BankProfile& profile,
                                  const PixelRect& rect, const std::stop_token& stop) const {
    const auto carve = [&](const Window& window, const std::vector<int>& cells) {
        CellSurfaces surfaces(cells.size());
        std::ranges::transform(cells, surfaces.begin(), [&](int cell) { return surface(cell); });
        Raster ground = terrain.heights(window);
        carveBeside(surfaces, profile, window, ground);
        return ground;
    };
    Raster ground = assemble(hashOf("bank block", terrain.key(), profile.key()), rect,
                             profile.range(), stop, carve);
    seatWater(levels(rect.grown(1), stop),
              FlowTiles(field_, grid_, caches_.tiles, sampling_).pixels(rect, stop).depth, ground);
    return ground;
}

void carveBeside(const CellSurfaces& surfaces, const BankProfile& profile, const Window& window,
                 Raster& ground) {
    const Box near = window.bounds().grown(profile.range());
    std::vector<ShoreEdge> shores;
    for (const auto& surface : surfaces) {
        std::ranges::copy_if(
            surface->shore, std::back_inserter(shores),
            [&](const ShoreEdge& shore) { return shore.edge.bounds().touches(near); });
    }
    carveBanks(shores, profile, window, ground);
    for (const auto& surface : surfaces) {
        levelFootings(*surface, window, ground);
    }
}

} // namespace thalweg
