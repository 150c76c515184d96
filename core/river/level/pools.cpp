#include "level/pools.h"

#include "base/raster.h"
#include "level/nearest_ground.h"

namespace thalweg {
namespace {

/// A lake stands as high as the lowest quarter of its shore.
constexpr double shoreQuantile = 0.25;
/// Ground that is this far under the water is a bed, and not the water's own surface.
constexpr double clearlyUnderMetres = 0.5;

/// Where a lidar hole on a lake covers its shore too, the nearest ground beyond is used.
double shoreLevel(const Ring& shore, const HeightAt& heightAt, double pixelSize) {
    constexpr std::size_t mostSearches = 64;
    constexpr double rangeMetres = 200;
    constexpr double rangePixels = 10;
    const double step = std::max(pixelSize, perimeterOf(shore) / 1e5);
    std::vector<Point> points;
    for (const Segment& edge : edgesOf({shore})) {
        for (int count = 0; count * step < edge.length(); ++count) {
            points.push_back(edge.at(count * step / edge.length()));
        }
    }
    std::vector<double> heights;
    const auto measure = [&](std::size_t stride, double range) {
        heights.clear();
        for (std::size_t index = 0; index < points.size(); index += stride) {
            heights.push_back(nearestGround(heightAt, points[index], pixelSize, range));
        }
        std::erase_if(heights, [](double height) { return std::isnan(height); });
    };
    measure(1, 0);
    if (heights.size() < std::min(mostSearches, points.size() / 2)) {
        measure(points.size() / mostSearches + 1, std::max(rangeMetres, rangePixels * pixelSize));
    }
    if (heights.empty()) {
        return noValue;
    }
    const auto place = heights.begin() + static_cast<std::ptrdiff_t>(
                                             shoreQuantile * static_cast<double>(heights.size()));
    std::ranges::nth_element(heights, place);
    return *place;
}

/// Some DEMs have the sea's floor, and others its surface or nothing.
bool hasBathymetry(const WaterLevels::Pool& sea, const HeightAt& heightAt) {
    constexpr int samplesAcross = 24;
    const Box box = sea.edges.bounds();
    int votes = 0;
    for (int row = 0; row < samplesAcross; ++row) {
        for (int column = 0; column < samplesAcross; ++column) {
            const Point point =
                box.low +
                Point{(column + 0.5) * box.size().x, (row + 0.5) * box.size().y} / samplesAcross;
            if (const double height = sea.edges.encloses(point) ? heightAt(point) : noValue;
                !std::isnan(height)) {
                votes += height < sea.level - clearlyUnderMetres ? 2 : -1;
            }
        }
    }
    return votes > 0;
}

SegmentIndex wallsOf(const WaterLevels::Pool& lake, const HeightAt& heightAt, double under) {
    std::vector<Segment> walls = lake.edges.segments();
    std::erase_if(
        walls, [&](const Segment& edge) { return !(heightAt(edge.at(0.5)) < lake.level - under); });
    return SegmentIndex(std::move(walls));
}

WaterLevels::Pool poolOf(const std::shared_ptr<const WaterArea>& area, const HeightAt& heightAt,
                         double pixelSize) {
    const bool isSea = area->kind == AreaKind::Sea;
    WaterLevels::Pool pool{.edges = SegmentIndex(edgesOf(area->polygon)),
                           .isLake = area->kind != AreaKind::River,
                           .area = area,
                           .isSet = isSea || area->level,
                           .keepsShore = isSea || area->followsGround};
    pool.shapeKey = hashOf(pool.edges.segments());
    pool.level = pool.isSet ? area->level.value_or(0)
                            : shoreLevel(area->polygon.front(), heightAt, pixelSize);
    pool.keepsBed = isSea ? hasBathymetry(pool, heightAt) : area->followsGround;
    if (area->followsGround && !isSea) {
        pool.walls = wallsOf(pool, heightAt, clearlyUnderMetres);
    }
    return pool;
}

/// A lake that lies under a flood would keep a level of its own within it.
void removeDrownedLakes(std::vector<WaterLevels::Pool>& pools) {
    std::vector<WaterLevels::Pool> floods;
    std::ranges::copy_if(pools, std::back_inserter(floods),
                         [](const WaterLevels::Pool& pool) { return pool.area->followsGround; });
    std::erase_if(pools, [&](const WaterLevels::Pool& pool) {
        const Ring& shore = pool.area->polygon.front();
        return pool.isLake && std::ranges::any_of(floods, [&](const WaterLevels::Pool& flood) {
                   return flood.level > pool.level &&
                          flood.edges.bounds().touches(pool.edges.bounds()) &&
                          2 * std::ranges::count_if(shore, [&](Point point) {
                              return flood.edges.encloses(point);
                          }) > std::ssize(shore);
               });
    });
}

} // namespace

void addPools(const RiverNetwork& network, const HeightAt& heightAt, double pixelSize,
              WaterLevels& levels) {
    std::vector<Box> bounds;
    for (const auto& area : network.areas) {
        if (area->kind != AreaKind::Island) {
            levels.pools.push_back(poolOf(area, heightAt, pixelSize));
        }
    }
    removeDrownedLakes(levels.pools);
    bounds.reserve(levels.pools.size());
    for (const WaterLevels::Pool& pool : levels.pools) {
        bounds.push_back(pool.edges.bounds());
    }
    levels.poolBounds = BoxIndex(bounds);
}

void bankUpRisenReservoirs(const HeightAt& heightAt, WaterLevels& levels) {
    constexpr double notableMetres = 0.15;
    for (WaterLevels::Pool& pool : levels.pools) {
        if (pool.area->dam && pool.level > pool.area->level.value_or(0) + notableMetres) {
            pool.walls = wallsOf(pool, heightAt, notableMetres);
        }
    }
}

} // namespace thalweg
