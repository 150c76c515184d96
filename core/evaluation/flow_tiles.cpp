#include "evaluation/flow_tiles.h"

#include "banks/thin_streams.h"
#include "base/cancellation.h"
#include "base/parallel.h"
#include "evaluation/held_banks.h"
#include "flow/obstacle_steering.h"
#include "flow/thin_flow.h"
#include "geometry/scan_conversion.h"

namespace thalweg {
namespace {

void sortUnique(std::vector<GridIndex>& blocks) {
    std::ranges::sort(blocks);
    blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
}

Obstacles obstaclesTouching(const BankLayout& layout, const std::vector<int>& cells,
                            const Box& box) {
    Obstacles found;
    for (const int cell : cells) {
        std::ranges::copy_if(layout.cells[cell].obstacles, std::back_inserter(found),
                             [&](const auto& obstacle) { return obstacle->bounds.touches(box); });
    }
    return found;
}

} // namespace

int FlowTiles::spillPixels() const {
    return sampling_ == Sampling::Map ? std::max(thinStreamSpillPixels, steeringPixels) : 0;
}

FlowTiles::Sources FlowTiles::sourcesOf(GridIndex index) const {
    const BankLayout& layout = field_.layout();
    const Window window = grid_.window(tileRect(index, blockSize));
    const std::vector<int> wetCells =
        layout.cellBounds.touching(window.bounds().grown(spillPixels() * grid_.pixelSize));
    Key key = hashOf("flow block", grid_, index, sampling_);
    double range = landRangePixels * grid_.pixelSize;
    for (const int cell : wetCells) {
        key = hashOf(key, field_.flowKey(cell));
        range = std::max(range, layout.longestSection(layout.cells[cell]));
    }
    const std::vector<int> nearCells = layout.cellBounds.touching(window.bounds().grown(range));
    for (const int cell : nearCells) {
        key = hashOf(key, layout.cells[cell].key);
    }
    return {wetCells, nearCells, key};
}

std::shared_ptr<const FlowPixels> FlowTiles::block(GridIndex index,
                                                   const std::stop_token& stop) const {
    const Sources sources = sourcesOf(index);
    if (sources.nearCells.empty()) {
        static const auto land = std::make_shared<const FlowPixels>();
        return land;
    }
    return cache_.make(sources.key, [&] {
        return computeBlock(grid_.window(tileRect(index, blockSize)), sources, stop);
    });
}

FlowRasters FlowTiles::sample(const Window& window, const std::vector<int>& cells,
                              const std::stop_token& stop) const {
    FlowRasters rasters(window.columns, window.rows);
    for (const int cell : cells) {
        field_.flow(cell, stop).draw(window, rasters);
    }
    return rasters;
}

FlowRasters FlowTiles::drawMap(const Window& window, const std::vector<int>& cells, ThinFlow thin,
                               const std::stop_token& stop) const {
    const BankLayout& layout = field_.layout();
    std::vector<int> meshed = cells;
    std::erase_if(
        meshed, [&](int cell) { return hasOnlyThinStreams(layout.cells[cell], grid_.pixelSize); });
    const PixelRect own{0, 0, window.columns, window.rows};
    const Window grown = window.part(own.grown(steeringPixels));
    const Obstacles obstacles = obstaclesTouching(layout, meshed, grown.bounds());
    FlowRasters rasters = sample(obstacles.empty() ? window : grown, meshed, stop);
    if (!obstacles.empty()) {
        steerRoundObstacles(obstacles, grown, rasters);
        for (Raster* map : {&rasters.east, &rasters.north, &rasters.depth}) {
            const Raster whole = std::exchange(*map, Raster(window.columns, window.rows));
            copyOverlap(whole, own.grown(steeringPixels), *map, own);
        }
    }
    for (const int cell : meshed) {
        thin.yieldTo(*field_.bed(cell));
    }
    thin.draw(rasters);
    return rasters;
}

FlowPixels FlowTiles::computeBlock(const Window& window, const Sources& sources,
                                   const std::stop_token& stop) const {
    throwIfStopped(stop);
    const bool isMap = sampling_ == Sampling::Map;
    const ThinFlow thin(field_.layout(), isMap ? sources.wetCells : std::vector<int>(), window);
    FlowPixels pixels{{blockSize, blockSize}};
    if (!recall_ || !recall_(sources.key, pixels)) {
        pixels = {isMap ? drawMap(window, sources.wetCells, thin, stop)
                        : sample(window, sources.wetCells, stop)};
    }
    HeldBanks banks;
    for (const int cell : sources.nearCells) {
        banks.add(field_, cell);
    }
    pixels.distance = banks.distancesIn(window, pixels.depth, landRangePixels * grid_.pixelSize);
    thin.drawDistances(pixels.depth, pixels.distance);
    if (std::ranges::all_of(pixels.distance.values,
                            [](float value) { return std::isnan(value); })) {
        return {};
    }
    return pixels;
}

FlowPixels FlowTiles::pixels(const PixelRect& rect, const std::stop_token& stop) const {
    const int columns = static_cast<int>(rect.columns);
    const int rows = static_cast<int>(rect.rows);
    FlowPixels pixels{{columns, rows}, Raster(columns, rows, noValue)};
    for (const GridIndex index : rect.tiles(blockSize)) {
        if (const auto source = block(index, stop); !source->empty()) {
            for (Raster FlowPixels::*map :
                 std::array<Raster FlowPixels::*, 4>{&FlowPixels::east, &FlowPixels::north,
                                                     &FlowPixels::depth, &FlowPixels::distance}) {
                copyOverlap((*source).*map, tileRect(index, blockSize), pixels.*map, rect);
            }
        }
    }
    return pixels;
}

std::vector<GridIndex> FlowTiles::blocksNear(const Outline& outline, const PixelRect& rect,
                                             int marginPixels) const {
    const std::vector<Segment> edges = edgesOf(outline.polygonRings());
    const double blockMetres = blockSize * grid_.pixelSize;
    const Box wanted = grid_.window(rect.grown(marginPixels + 1)).bounds();
    std::vector<GridIndex> blocks;
    Box bounds;
    for (const Segment& edge : edges) {
        bounds.add(edge.start);
        const double steps =
            edge.bounds().touches(wanted) ? std::ceil(2 * edge.length() / blockMetres) : 0;
        for (int step = 0; step < steps; ++step) {
            const Segment piece{edge.at(step / steps), edge.at((step + 1) / steps)};
            const PixelRect near =
                grid_.cover(piece.bounds()).grown(marginPixels).intersection(rect);
            std::ranges::copy(near.tiles(blockSize), std::back_inserter(blocks));
        }
    }
    // The rest lie wholly inside, so their centres do.
    if (const PixelRect inner =
            bounds.empty() ? PixelRect() : grid_.cover(bounds).intersection(rect);
        !inner.empty()) {
        const PixelGrid blockGrid{grid_.origin, blockMetres};
        const PixelRect all = blockGrid.cover(grid_.window(inner).bounds());
        scanRings(edges, blockGrid.window(all), [&](int row, int firstColumn, int endColumn) {
            for (int column = firstColumn; column < endColumn; ++column) {
                blocks.push_back({.row = all.row + row, .column = all.column + column});
            }
        });
    }
    sortUnique(blocks);
    return blocks;
}

std::vector<GridIndex> FlowTiles::blocksNearWater(const PixelRect& rect, int marginPixels,
                                                  const std::stop_token& stop) const {
    marginPixels += sampling_ == Sampling::Map ? thinStreamSpillPixels : 0;
    const std::vector<int> cells =
        field_.layout().cellBounds.touching(grid_.window(rect.grown(marginPixels)).bounds());
    std::vector<GridIndex> blocks;
    parallelInOrder(cells.size(), stop, [&](std::size_t index) {
        return [&blocks, near = blocksNear(*field_.outline(cells[index]), rect, marginPixels)] {
            blocks.insert(blocks.end(), near.begin(), near.end());
        };
    });
    sortUnique(blocks);
    return blocks;
}

} // namespace thalweg
