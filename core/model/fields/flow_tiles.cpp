#include "fields/flow_tiles.h"

#include "banks/thin_streams.h"
#include "base/cancellation.h"
#include "base/parallel.h"
#include "fields/held_banks.h"
#include "flow/obstacle_steering.h"
#include "flow/thin_flow.h"
#include "geometry/scan_conversion.h"

namespace thalweg {
namespace {

void sortUnique(std::vector<GridIndex>& blocks) {
    std::ranges::sort(blocks);
    blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
}

/// The outlines of the obstacles and the mid-channel bars.
std::vector<Ring> obstaclesTouching(const std::vector<WaterCell>& cells, const Box& box) {
    std::vector<Ring> found;
    for (const WaterCell& cell : cells) {
        for (const auto& obstacle : cell.cell().obstacles) {
            if (obstacle->bounds.touches(box)) {
                found.push_back(obstacle->waterline);
            }
        }
        std::ranges::copy_if(cell.cell().bars, std::back_inserter(found),
                             [&](const Ring& bar) { return boundsOf(bar).touches(box); });
    }
    return found;
}

/// A cell's box is mostly land, and a cell that is not needed need not be solved.
bool mayWet(const WaterCell& water, const Box& box) {
    const Cell& cell = water.cell();
    // Ragged banks stray a little from their stations, and rounded corners much farther.
    const double strayWidths = cell.isStrip ? 0.5 : greatestRoundingWidths;
    return !cell.areas.empty() || std::ranges::any_of(cell.spans, [&](const Span& span) {
        const auto stations = water.layout().stations(span);
        return std::ranges::adjacent_find(stations, [&](const Station& from, const Station& to) {
                   return boundsBetween(from, to)
                       .grown(strayWidths * std::max(from.span(), to.span()))
                       .touches(box);
               }) != stations.end();
    });
}

} // namespace

FlowTiles FlowTiles::withoutDistances() const {
    FlowTiles tiles = *this;
    tiles.hasDistances_ = false;
    return tiles;
}

int FlowTiles::spillPixels() const {
    return sampling_ == Sampling::Map ? std::max(thinStreamSpillPixels, steeringPixels) : 0;
}

double FlowTiles::landRange() const {
    // Close up, the viewport still shades a shore some metres wide.
    return sampling_ == Sampling::Display ? std::max(24 * grid_.pixelSize, 8.0)
                                          : landRangePixels * grid_.pixelSize;
}

std::vector<WaterCell> FlowTiles::cellsTouching(const Box& box) const {
    std::vector<WaterCell> cells = cells_.cellsTouching(box);
    std::erase_if(cells, [&](const WaterCell& cell) {
        return cell.cell().widest < leastWidthFor(sampling_, grid_.pixelSize);
    });
    return cells;
}

FlowTiles::Sources FlowTiles::sourcesOf(const PixelRect& rect) const {
    const Box bounds = grid_.window(rect).bounds();
    Sources sources{.wetCells = cellsTouching(bounds.grown(spillPixels() * grid_.pixelSize)),
                    .key = hashOf("flow block", grid_, rect, sampling_)};
    double range = landRange();
    for (const WaterCell& cell : sources.wetCells) {
        sources.key = hashOf(sources.key, cells_.fieldFor(cell).flowKey(cell.index),
                             cell.layout().settings.design != nullptr);
        range = std::max(range, cell.layout().longestSection(cell.cell()));
    }
    sources.nearCells = cellsTouching(bounds.grown(range));
    for (const WaterCell& cell : sources.nearCells) {
        sources.key = hashOf(sources.key, cell.cell().key);
    }
    return sources;
}

std::shared_ptr<const FlowPixels> FlowTiles::block(GridIndex index,
                                                   const std::stop_token& stop) const {
    const Sources sources = sourcesOf(tileRect(index, blockSize));
    if (hasDistances_ ? sources.nearCells.empty() : sources.wetCells.empty()) {
        static const auto land = std::make_shared<const FlowPixels>();
        return land;
    }
    return cache_.make(hashOf(sources.key, hasDistances_), [&] {
        return compute(grid_.window(tileRect(index, blockSize)), sources, stop);
    });
}

FlowRasters FlowTiles::sample(const Window& window, const std::vector<WaterCell>& cells,
                              const std::stop_token& stop) const {
    FlowRasters rasters(window.columns, window.rows);
    for (const WaterCell& cell : cells) {
        cells_.fieldFor(cell).flow(cell.index, stop).draw(window, rasters);
    }
    return rasters;
}

FlowRasters FlowTiles::drawMap(const Window& window, const std::vector<WaterCell>& cells,
                               ThinFlow thin, const std::stop_token& stop) const {
    std::vector<WaterCell> meshed = cells;
    std::erase_if(meshed, [&](const WaterCell& cell) {
        return hasOnlyThinStreams(cell.cell(), grid_.pixelSize);
    });
    const PixelRect own{0, 0, window.columns, window.rows};
    const Window grown = window.part(own.grown(steeringPixels));
    const std::vector<Ring> obstacles = obstaclesTouching(meshed, grown.bounds());
    const bool isNatural = std::ranges::any_of(
        meshed, [](const WaterCell& cell) { return cell.layout().settings.design != nullptr; });
    const bool steers = isNatural || !obstacles.empty();
    FlowRasters rasters = sample(steers ? grown : window, meshed, stop);
    if (isNatural) {
        steerAlongBanks(rasters);
    }
    if (!obstacles.empty()) {
        steerRoundObstacles(obstacles, grown, rasters);
    }
    if (steers) {
        for (Raster* map : {&rasters.east, &rasters.north, &rasters.depth}) {
            const Raster whole = std::exchange(*map, Raster(window.columns, window.rows));
            copyOverlap(whole, own.grown(steeringPixels), *map, own);
        }
    }
    for (const WaterCell& cell : meshed) {
        thin.yieldTo(*cell.field->bed(cell.index));
    }
    thin.draw(rasters);
    return rasters;
}

FlowPixels FlowTiles::compute(const Window& window, const Sources& sources,
                              const std::stop_token& stop) const {
    throwIfStopped(stop);
    const bool isMap = sampling_ == Sampling::Map;
    const auto cellsWithin = [&](int pixels) {
        std::vector<WaterCell> near = sources.wetCells;
        std::erase_if(near, [&](const WaterCell& cell) {
            return !mayWet(cell, window.bounds().grown(pixels * window.pixelSize));
        });
        return near;
    };
    const bool isDry = cellsWithin(isMap ? thinStreamSpillPixels : 0).empty();
    if (isDry && !hasDistances_) {
        return {};
    }
    FlowPixels pixels{{window.columns, window.rows}};
    const bool isRecalled = isDry || (recall_ && recall_(sources.key, pixels));
    ThinFlow thin(window);
    if (isMap && (hasDistances_ || !isRecalled)) {
        for (const WaterCell& cell : sources.wetCells) {
            thin.add(cell.layout(), cell.cell());
        }
    }
    if (!isRecalled) {
        pixels = {isMap ? drawMap(window, cellsWithin(spillPixels()), thin, stop)
                        : sample(window, cellsWithin(0), stop)};
    }
    if (!hasDistances_) {
        const bool isWet =
            std::ranges::any_of(pixels.depth.values, [](float depth) { return depth > 0; });
        return isWet ? std::move(pixels) : FlowPixels();
    }
    HeldBanks banks;
    for (const WaterCell& cell : sources.nearCells) {
        banks.add(*cell.field, cell.index);
    }
    pixels.distance = banks.distancesIn(window, pixels.depth, landRange());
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
    FlowPixels pixels{{columns, rows}, hasDistances_ ? Raster(columns, rows, noValue) : Raster()};
    for (const GridIndex index : rect.tiles(blockSize)) {
        if (const auto source = block(index, stop); !source->empty()) {
            for (Raster FlowPixels::*map :
                 std::array<Raster FlowPixels::*, 4>{&FlowPixels::east, &FlowPixels::north,
                                                     &FlowPixels::depth, &FlowPixels::distance}) {
                if (!(pixels.*map).values.empty()) {
                    copyOverlap((*source).*map, tileRect(index, blockSize), pixels.*map, rect);
                }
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
    const std::vector<WaterCell> cells =
        cellsTouching(grid_.window(rect.grown(marginPixels)).bounds());
    std::vector<GridIndex> blocks;
    parallelInOrder(cells.size(), stop, [&](std::size_t index) {
        const WaterCell& cell = cells[index];
        return [&blocks, near = blocksNear(*cell.field->outline(cell.index), rect, marginPixels)] {
            blocks.insert(blocks.end(), near.begin(), near.end());
        };
    });
    sortUnique(blocks);
    return blocks;
}

} // namespace thalweg
