#include "setups/levelled_water.h"

#include "base/parallel.h"
#include "channel/slope_forms.h"
#include "level/bed_relief.h"

#include <atomic>

namespace thalweg {
namespace {

constexpr double reliefEdgesAcross = 14;
constexpr double mostReliefTriangles = 30'000;

/// Covers the ground under a cell by its heights, so that the key does not depend on where the
/// project's files are. A saved simulation is matched by it.
Key groundKeyOf(const Cell& cell, const TerrainTiles& ground) {
    constexpr int samplesAcross = 64;
    const double side = std::max(cell.bounds.size().x, cell.bounds.size().y);
    const Window window{{cell.bounds.low.x, cell.bounds.high.y},
                        side / samplesAcross,
                        samplesAcross,
                        samplesAcross};
    std::vector<float> heights = ground.heights(window).values;
    std::ranges::replace_if(heights, [](float height) { return std::isnan(height); }, 0);
    return hashOf(heights);
}

/// The edge length that follows relief of a given grain, in a mesh that is still quick to solve.
double reliefEdgeOf(const Cell& cell, double grain) {
    double area = 0;
    for (const Polygon& polygon : cell.areas) {
        area += areaOf(polygon);
    }
    const double wanted = cell.areas.empty() ? cell.widest / reliefEdgesAcross
                                             : cell.widest / (2 * reliefEdgesAcross);
    return std::max({grain, wanted, std::sqrt(2.3 * area / mostReliefTriangles)});
}

/// It covers a cell's structures, conduits and brushed bed, and is 0 if there are none.
Key channelReliefKeyOf(const BankLayout& layout, const WaterLevels& levels, const Cell& cell,
                       bool isBrushed) {
    Key key = 0;
    for (const Span& span : levels.flows.empty() ? std::span<const Span>() : cell.spans) {
        for (int index = span.first; index <= span.last; ++index) {
            const Station& station = layout.station(span.course, index);
            if (station.isStructureRow || isBrushed) {
                key = hashOf(key, station.masonry, levels.flows[span.course][index].sculpted);
            }
        }
        const Course& course = layout.courses[span.course];
        const std::array ends{span.first == 0 ? course.ends[0] : CourseEnd::Free,
                              span.last == course.last() ? course.ends[1] : CourseEnd::Free};
        key = ends == std::array<CourseEnd, 2>() ? key : hashOf(key, ends);
    }
    return key;
}

/// Notes in a cell what shapes its bed, and returns the key of that. It is 0 if nothing does.
Key noteRelief(const BankLayout& layout, const WaterLevels& levels, const Terrain* terrain,
               Cell& cell) {
    const Key brushed = terrain != nullptr && !levels.flows.empty()
                            ? terrain->ground.layersKeyWithin(cell.bounds)
                            : 0;
    Key key = channelReliefKeyOf(layout, levels, cell, brushed != 0);
    for (const int number : levels.poolBounds.touching(cell.areas.empty() ? Box() : cell.bounds)) {
        const WaterLevels::Pool& pool = levels.pools[number];
        if (pool.area->depth || pool.keepsBed || brushed != 0) {
            key = hashOf(key, pool.area->depth.value_or(0), pool.keepsBed, pool.sculpted,
                         pool.shapeKey);
        }
    }
    if (brushed != 0) {
        key = hashOf(key, brushed);
        cell.longestEdge = reliefEdgeOf(cell, terrain->ground.layerSpacing() / 2);
    }
    if (terrain != nullptr && liesOnGround(layout, cell, levels)) {
        key = hashOf(key, levelsKeyOf(levels, cell), groundKeyOf(cell, terrain->ground));
        cell.longestEdge =
            std::min(cell.longestEdge, reliefEdgeOf(cell, terrain->ground.grid().pixelSize));
    }
    const Shoals shoals = levels.shoalsTouching(cell.bounds);
    cell.finePoints = finePointsOver(shoals, cell.bounds);
    for (const auto& shoal : shoals) {
        key = hashOf(key, shoal->key);
    }
    cell.isShaped = key != 0;
    cell.isStrip = cell.isStrip && cell.longestEdge == infinity && cell.finePoints.points.empty();
    return key;
}

/// It is 0 if the cell's stations have the same depths in both layouts.
Key depthsKeyOf(const Cell& cell, const BankLayout& layout, const BankLayout& before) {
    std::vector<double> depths;
    bool hasChanged = false;
    for (const Span& span : cell.spans) {
        for (int index = span.first; index <= span.last; ++index) {
            depths.push_back(layout.station(span.course, index).depth);
            hasChanged = hasChanged || depths.back() != before.station(span.course, index).depth;
        }
    }
    return hasChanged ? hashOf(depths) : 0;
}

} // namespace

Ground groundOf(const std::shared_ptr<const Terrain>& terrain) {
    if (!terrain) {
        return {};
    }
    Ground ground{[terrain] { return TerrainTiles::Sampler(terrain->ground); },
                  terrain->ground.grid().pixelSize, terrain->ground.bounds()};
    if (terrain->ground.hasLayers()) {
        ground.sculpted = [terrain](Point point) {
            return terrain->ground.layersAt(point);
        };
    }
    return ground;
}

FlowField levelledField(const FlowField& banks, const std::shared_ptr<const WaterLevels>& levels,
                        const std::shared_ptr<const Terrain>& terrain,
                        const std::function<double(const Station&)>& depthOf,
                        const std::stop_token& stop) {
    const auto layout = std::make_shared<BankLayout>(banks.layout());
    parallelFor(layout->courses.size(), stop, [&](std::size_t course) {
        for (int index = 0; Station & station : layout->courses[course].stations) {
            station.depth =
                levels->flows.empty() ? depthOf(station) : levels->flows[course][index++].depth;
        }
        if (layout->settings.design) {
            addSteps(levels->ofStations[course], *levels, layout->courses[course]);
        }
    });
    std::atomic<bool> hasChanged = false;
    parallelFor(layout->cells.size(), stop, [&](std::size_t index) {
        Cell& cell = layout->cells[index];
        Key depths = depthsKeyOf(cell, *layout, banks.layout());
        if (cell.isNatural) {
            addBraids(*layout, cell);
            depths = hashOf(depths, slopeFormsKeyOf(*layout, cell));
        }
        const Key relief = noteRelief(*layout, *levels, terrain.get(), cell);
        if (depths != 0 || relief != 0) {
            cell.key = hashOf(cell.key, depths, relief, cell.longestEdge);
            cell.bareKey = hashOf(cell.bareKey, depths, cell.longestEdge, cell.finePoints.points);
            hasChanged = true;
        }
    });
    const auto shape = [levels, ground = groundOf(terrain)](const BankLayout& own, const Cell& cell,
                                                            const Outline& outline, Bed& bed) {
        addRelief({own, cell, *levels, ground.sampler ? ground.sampler() : HeightAt(),
                   levels->flows.empty() ? HeightAt() : ground.sculpted},
                  outline, bed);
    };
    return hasChanged ? banks.withLayout(layout, shape) : banks;
}

Hydraulics withDepthsOf(const BankLayout& layout, Hydraulics hydraulics) {
    for (std::size_t reach = 0; reach < hydraulics.flows.size(); ++reach) {
        if (!layout.ofReaches[reach]) {
            continue;
        }
        const auto stations = layout.stations(*layout.ofReaches[reach]);
        double sum = 0;
        for (std::size_t end = 1; end < stations.size(); ++end) {
            sum += (stations[end].along - stations[end - 1].along) *
                   mix(stations[end - 1].depth, stations[end].depth, 0.5);
        }
        if (!stations.back().depthIsGiven || stations.back().isSurveyed) {
            hydraulics.flows[reach].depth = sum / (stations.back().along - stations.front().along);
        }
    }
    return hydraulics;
}

} // namespace thalweg
