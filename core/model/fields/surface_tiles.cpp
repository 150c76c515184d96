#include "fields/surface_tiles.h"

#include "banks/thin_streams.h"
#include "base/cancellation.h"

namespace thalweg {

Key surfaceKeyOf(const WaterCell& cell) {
    return hashOf("surface", cell.cell().key, levelsKeyOf(*cell.levels, cell.cell()));
}

std::shared_ptr<const CellSurface> surfaceOf(const WaterCell& cell, ResultCache& cache) {
    return cache.make(surfaceKeyOf(cell), [&] {
        return surfaceOf(cell.layout(), cell.cell(), *cell.field->outline(cell.index),
                         cell.field->bed(cell.index)->mesh, *cell.levels);
    });
}

std::vector<WaterCell> SurfaceTiles::cellsTouching(const Box& box) const {
    const double spill = sampling_ == Sampling::Map ? thinStreamSpillPixels * grid_.pixelSize : 0;
    std::vector<WaterCell> cells = cells_.cellsTouching(box.grown(spill));
    std::erase_if(cells, [&](const WaterCell& cell) {
        return cell.cell().widest < leastWidthFor(sampling_, grid_.pixelSize);
    });
    return cells;
}

Key SurfaceTiles::keyWithin(const Box& box) const {
    Key key = 0;
    for (const WaterCell& cell : cellsTouching(box)) {
        key += hashOf(surfaceKeyOf(cell), sampling_ == Sampling::Display
                                              ? cell.field->riseKeyWithin(cell.cell().bounds)
                                              : cell.field->flowKey(cell.index));
    }
    return key;
}

template <typename KeyOver, typename Draw>
Raster SurfaceTiles::assemble(const PixelRect& rect, const std::stop_token& stop, KeyOver keyOver,
                              Draw draw) const {
    if (sampling_ == Sampling::Display) {
        return draw(rect);
    }
    Raster pixels(static_cast<int>(rect.columns), static_cast<int>(rect.rows));
    for (const GridIndex index : rect.tiles(FlowTiles::blockSize)) {
        throwIfStopped(stop);
        const PixelRect block = tileRect(index, FlowTiles::blockSize);
        const Key key = hashOf(keyOver(grid_.window(block).bounds()), grid_, index, sampling_);
        copyOverlap(*caches_.tiles.make(key, [&] { return draw(block); }), block, pixels, rect);
    }
    return pixels;
}

Raster SurfaceTiles::drawLevels(const PixelRect& rect, const std::stop_token& stop) const {
    const Window window = grid_.window(rect);
    const bool isMap = sampling_ == Sampling::Map;
    Raster pixels(window.columns, window.rows, noValue);
    // The cells are those of the whole water, and perhaps of an excerpt.
    std::vector<std::pair<WaterCell, std::vector<int>>> waters;
    for (const WaterCell& cell : cellsTouching(window.bounds())) {
        throwIfStopped(stop);
        if (!isMap || !hasOnlyThinStreams(cell.cell(), grid_.pixelSize)) {
            drawSurface(*cell.field->bed(cell.index), *surfaceOf(cell, caches_.shapes), window,
                        pixels);
        }
        const auto own = std::ranges::find(waters, cell.field,
                                           [](const auto& water) { return water.first.field; });
        (own == waters.end() ? waters.emplace_back(cell, std::vector<int>()) : *own)
            .second.push_back(cell.index);
    }
    for (const auto& [first, indices] : std::span(waters).first(isMap ? waters.size() : 0)) {
        drawThinLevels(first.layout(), indices, *first.levels, window, pixels);
    }
    const Rise rise =
        waters.empty() ? Rise() : waters.front().first.field->riseWithin(window.bounds());
    for (int row = 0; rise && row < window.rows; ++row) {
        for (int column = 0; column < window.columns; ++column) {
            pixels.at(column, row) += static_cast<float>(rise(window.toMap(column, row)));
        }
    }
    return pixels;
}

Raster SurfaceTiles::levels(const PixelRect& rect, const std::stop_token& stop) const {
    return assemble(
        rect, stop, [&](const Box& box) { return hashOf("level block", keyWithin(box)); },
        [&](const PixelRect& block) { return drawLevels(block, stop); });
}

Raster SurfaceTiles::carvedGround(const TerrainTiles& terrain, const BankProfile& profile,
                                  const PixelRect& rect, const std::stop_token& stop) const {
    const auto keyOver = [&](const Box& box) {
        return hashOf("bank block", profile.key(), keyWithin(box.grown(profile.range())),
                      terrain.keyWithin(box, sampling_, grid_.pixelSize));
    };
    const auto carve = [&](const PixelRect& block) {
        const Window window = grid_.window(block);
        const Box near = window.bounds().grown(profile.range());
        std::vector<std::shared_ptr<const CellSurface>> surfaces;
        std::vector<ShoreEdge> shores;
        for (const WaterCell& cell : cellsTouching(near)) {
            throwIfStopped(stop);
            std::ranges::copy_if(surfaces.emplace_back(surfaceOf(cell, caches_.shapes))->shore,
                                 std::back_inserter(shores), [&](const ShoreEdge& shore) {
                                     return shore.edge.bounds().grown(shore.form.bar).touches(near);
                                 });
        }
        Raster ground = terrain.heights(grid_, block, sampling_, stop);
        if (!shores.empty()) {
            const Raster kept = groundBedIn(block);
            const Raster before = kept.values.empty() ? Raster() : ground;
            carveBanks(shores, profile, window, ground);
            for (std::size_t pixel = 0; pixel < kept.values.size(); ++pixel) {
                ground.values[pixel] = (kept.values[pixel] > 0 ? before : ground).values[pixel];
            }
        }
        for (const auto& surface : surfaces) {
            levelFootings(*surface, window, ground);
        }
        return ground;
    };
    Raster ground = assemble(rect, stop, keyOver, carve);
    if (sampling_ != Sampling::Display) {
        seat(rect, ground, stop);
    }
    return ground;
}

Raster SurfaceTiles::groundBedIn(const PixelRect& rect) const {
    const Window window = grid_.window(rect);
    Raster marks;
    for (const WaterCell& cell : cellsTouching(window.bounds())) {
        if (cell.cell().isShaped) {
            marks = marks.values.empty() ? Raster(window.columns, window.rows) : std::move(marks);
            markGroundBed(*cell.field->bed(cell.index), window, marks);
        }
    }
    return marks;
}

void SurfaceTiles::seat(const PixelRect& rect, Raster& ground, const std::stop_token& stop) const {
    Raster surface = levels(rect.grown(1), stop);
    const Raster kept = groundBedIn(rect.grown(1));
    for (std::size_t pixel = 0; pixel < kept.values.size(); ++pixel) {
        surface.values[pixel] = kept.values[pixel] > 0 ? noValue : surface.values[pixel];
    }
    seatWater(surface, FlowTiles(cells_, grid_, caches_.tiles, sampling_).pixels(rect, stop).depth,
              ground);
}

} // namespace thalweg
