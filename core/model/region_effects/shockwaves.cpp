#include "region_effects/shockwaves.h"

#include "fields/held_banks.h"

namespace thalweg {
namespace {

FlowGrid gridOf(const WaterSource& source, const Window& window) {
    FlowRasters flow = source.flowIn(window);
    HeldBanks banks;
    for (const WaterCell& cell : source.cellsTouching(window.bounds())) {
        banks.add(*cell.field, cell.index);
    }
    const Raster distances = banks.distancesIn(window, flow.depth, 2 * window.pixelSize);
    return {window, std::move(flow.east), std::move(flow.north), distances};
}

Box rangeOf(const PlacedObstacle& obstacle, double radii) {
    return boxAround(obstacle.position, radii * obstacle.radius);
}

Obstacles obstaclesNear(const WaterSource& source, const Box& box) {
    if (!source.water.waves) {
        return {};
    }
    // A strip is wider than its crest.
    const double radii = source.water.waves->rangeRadii() + 3 * source.water.waves->greatestWidth();
    const ObstacleSet& all = *source.water.field.layout().obstacles;
    Obstacles near = all.touching(box.grown(radii * all.largestRadius()));
    std::erase_if(near,
                  [&](const auto& obstacle) { return !rangeOf(*obstacle, radii).touches(box); });
    return near;
}

} // namespace

std::shared_ptr<const NearFlow> nearFlowOf(const WaterSource& source,
                                           const PlacedObstacle& obstacle, double rangeRadii) {
    if (source.cellsTouching(obstacle.bounds).empty()) {
        return nullptr;
    }
    const Key key = hashOf("near flow", obstacle.key, rangeRadii,
                           source.flowKeyOver(rangeOf(obstacle, rangeRadii)));
    return source.caches.shapes.make(key, [&] {
        return NearFlow(obstacle, rangeRadii,
                        [&](const Window& window) { return gridOf(source, window); });
    });
}

std::shared_ptr<const NearFlow> nearFlowOf(const WaterSource& source,
                                           const PlacedObstacle& obstacle) {
    return source.water.waves ? nearFlowOf(source, obstacle, source.water.waves->rangeRadii())
                              : nullptr;
}

Crests crestsNear(const WaterSource& source, const Box& box) {
    Crests crests;
    for (const auto& obstacle : obstaclesNear(source, box)) {
        if (const auto flow = nearFlowOf(source, *obstacle)) {
            source.water.waves->trace(*flow, {}, crests);
        }
    }
    return crests;
}

Key crestsKeyNear(const WaterSource& source, const Box& box) {
    Key key = 0;
    for (const auto& obstacle : obstaclesNear(source, box)) {
        key = hashOf(key, obstacle->key, source.water.waves->key(),
                     source.flowKeyOver(rangeOf(*obstacle, source.water.waves->rangeRadii())));
    }
    return key;
}

} // namespace thalweg
