#include "values/obstacle_height.h"

namespace thalweg {

namespace {

constexpr double pixelMetres = 0.01;

Window pixelAt(Point point) {
    return {point + Point{-pixelMetres, pixelMetres} / 2, pixelMetres, 1, 1};
}

} // namespace

double levelAt(const WaterSource& source, Point point) {
    Raster level(1, 1, noValue);
    for (const WaterCell& cell : source.cellsTouching({point, point})) {
        if (cell.levels != nullptr) {
            drawSurface(*cell.field->bed(cell.index), *surfaceOf(cell, source.caches.shapes),
                        pixelAt(point), level);
        }
    }
    const Rise rise = source.water.field.steady().riseWithin({point, point});
    return level.at(0, 0) + (rise ? rise(point) : 0);
}

double standingHeightOf(const PlacedObstacle& obstacle, const WaterSource& source,
                        const Terrain* terrain) {
    if (const double level = levelAt(source, obstacle.position); !std::isnan(level)) {
        return level;
    }
    const Window pixel = pixelAt(obstacle.position);
    const bool isCarved = terrain != nullptr && terrain->carving;
    const Box near =
        obstacle.bounds.grown(isCarved ? terrain->carving->profile.range() : pixelMetres);
    std::vector<ShoreEdge> shores;
    for (const WaterCell& cell : source.cellsTouching(near)) {
        if (cell.levels != nullptr) {
            const auto isNear = [&](const ShoreEdge& shore) {
                return shore.edge.bounds().touches(near);
            };
            const auto surface = surfaceOf(cell, source.caches.shapes);
            std::ranges::copy_if(surface->shore, std::back_inserter(shores), isNear);
            for (const std::vector<ShoreEdge>& footing : surface->footings) {
                std::ranges::copy_if(footing, std::back_inserter(shores), isNear);
            }
        }
    }
    double sum = 0;
    double count = 0;
    for (const auto& [edge, levels, form] : shores) {
        if (edge.distanceTo(obstacle.position) <= obstacle.radius) {
            sum += mix(levels[0], levels[1], edge.nearestFraction(obstacle.position));
            ++count;
        }
    }
    if (count > 0) {
        return sum / count;
    }
    Raster ground =
        terrain != nullptr ? terrain->uncarved().smoothHeights(pixel) : Raster(1, 1, noValue);
    if (isCarved) {
        carveBanks(shores, terrain->carving->profile, pixel, ground);
    }
    const double otherwise = shores.empty() ? 0 : shores.front().levels[0];
    return std::isnan(ground.at(0, 0)) ? otherwise : ground.at(0, 0);
}

} // namespace thalweg
