#include "preview/tile_recipes.h"

#include <algorithm>

namespace thalweg {
namespace {

constexpr int recipeSide = TileId::pixels;

void drawThinLine(const Segment& line, const Station& station, const Window& window,
                  std::vector<Texel>& texels) {
    const double halfWidth = thinWaterPixels * window.pixelSize / 2;
    const PixelRect near = PixelGrid{window.northWest, window.pixelSize}
                               .cover(line.bounds().grown(3 * halfWidth))
                               .intersection({0, 0, recipeSide, recipeSide});
    const Point velocity =
        unit(line.vector()) * (station.discharge / (station.span() * station.depth));
    for (auto row = near.row; row < near.row + near.rows; ++row) {
        for (auto column = near.column; column < near.column + near.columns; ++column) {
            const double inside = halfWidth - line.distanceTo(window.toMap(column, row));
            if (Texel& texel = texels[row * recipeSide + column]; inside > texel[bankDistance]) {
                texel = {static_cast<float>(velocity.x), static_cast<float>(velocity.y),
                         static_cast<float>(station.depth), static_cast<float>(inside)};
            }
        }
    }
}

void drawThinStretches(const WaterCell& cell, TileId id, std::vector<Texel>& texels) {
    const Window window = id.window();
    const bool isAllThin = isThin(cell.cell(), id);
    for (const Span& span : cell.cell().spans) {
        const auto stations = cell.layout().stations(span);
        Point from = stations.front().centre;
        for (const Station& station : stations.subspan(1)) {
            if (distance(from, station.centre) < window.pixelSize && &station != &stations.back()) {
                continue;
            }
            if (isAllThin || station.span() < thinWaterPixels * window.pixelSize) {
                drawThinLine({from, station.centre}, station, window, texels);
            }
            from = station.centre;
        }
    }
}

/// Beyond a focus a reach has no banks, and is drawn along its centre line.
void drawUnfocused(const Focus& focus, const std::vector<int>& reaches, const Window& window,
                   std::vector<Texel>& texels) {
    for (const int reach : reaches) {
        const Reach& own = *focus.whole().network.reaches[reach];
        const ReachFlow& flow = focus.whole().flows[reach];
        const Station station{.toLeft = flow.width / 2,
                              .toRight = flow.width / 2,
                              .depth = flow.depth,
                              .discharge = flow.discharge.out};
        Point from = own.points.front();
        for (const Point& point :
             std::span(own.points).subspan(own.culvert ? own.points.size() : 1)) {
            if (distance(from, point) >= 2 * window.pixelSize || &point == &own.points.back()) {
                drawThinLine({std::exchange(from, point), point}, station, window, texels);
            }
        }
    }
}

/// Carries velocity one pixel onto the land, so that filtering does not slow the water's edge.
Point velocityBeside(const FlowRasters& flow, int column, int row) {
    Point sum;
    int count = 0;
    for (int y = std::max(row - 1, 0); y <= std::min(row + 1, recipeSide - 1); ++y) {
        for (int x = std::max(column - 1, 0); x <= std::min(column + 1, recipeSide - 1); ++x) {
            sum += flow.velocityAt(x, y);
            count += flow.depth.at(x, y) > 0 ? 1 : 0;
        }
    }
    return sum / std::max(count, 1);
}

std::vector<Texel> texelsOf(const FlowPixels& flow, float farthest, double pixelSize) {
    std::vector<Texel> texels(std::size_t{recipeSide} * recipeSide, {0, 0, 0, farthest});
    for (int row = 0; row < flow.depth.rows; ++row) {
        for (int column = 0; column < flow.depth.columns; ++column) {
            const float apart = flow.distance.at(column, row);
            const float depth = flow.depth.at(column, row);
            const Point velocity = depth <= 0 && apart > -2 * pixelSize
                                       ? velocityBeside(flow, column, row)
                                       : flow.velocityAt(column, row);
            texels[row * recipeSide + column] = {static_cast<float>(velocity.x),
                                                 static_cast<float>(velocity.y), depth,
                                                 std::fmax(apart, farthest)};
        }
    }
    return texels;
}

} // namespace

TileRecipe flowRecipe(const World& world, TileId id) {
    const FlowTiles tiles(world.cells(), id.grid(), world.evaluator->caches().tiles,
                          Sampling::Display);
    std::vector<WaterCell> cells =
        world.shownWater().cellsTouching(id.window().bounds().grown(tiles.landRange()));
    const auto focus = world.water->focus;
    std::vector<int> unfocused =
        focus ? focus->othersTouching(id.window().bounds()) : std::vector<int>();
    if (cells.empty() && unfocused.empty()) {
        return {};
    }
    Key sum = tiles.keyOf(id.rect()) + (unfocused.empty() ? 0 : focus->key());
    for (const WaterCell& cell : cells) {
        sum += cell.cell().key;
    }
    return {hashOf("flow tile", sum),
            [tiles, cells = std::move(cells), focus, unfocused = std::move(unfocused),
             id](const std::stop_token& stop) {
                const auto farthest = static_cast<float>(-tiles.landRange());
                std::vector<Texel> texels =
                    texelsOf(tiles.draw(id.rect(), stop), farthest, id.pixelSize());
                for (const WaterCell& cell : cells) {
                    drawThinStretches(cell, id, texels);
                }
                if (focus) {
                    drawUnfocused(*focus, unfocused, id.window(), texels);
                }
                const auto isFar = [&](const Texel& texel) {
                    return texel[bankDistance] <= farthest;
                };
                return std::ranges::all_of(texels, isFar) ? std::vector<Texel>() : texels;
            }};
}

} // namespace thalweg
