#include "preview/reach_profile.h"

#include "editing/merging.h"
#include "network/hydraulic_geometry.h"
#include "project/guide_edits.h"

#include <algorithm>

namespace thalweg {

ReachProfile profileOfReach(const World& world, const Reach& own) {
    constexpr double contextFraction = 0.08;
    const Water& water = *world.water;
    const int reach = indexAfterMerging(water.hydraulics->network, own);
    if (reach < 0 || !water.field.layout().ofReaches[reach]) {
        return {};
    }
    const Span& span = *water.field.layout().ofReaches[reach];
    const std::vector<Station>& stations = water.field.layout().courses[span.course].stations;
    const double start = stations[span.first].along;
    ReachProfile profile{stations[span.last].along - start};
    std::optional<TerrainTiles::Sampler> groundAt;
    if (world.terrain) {
        groundAt.emplace(world.terrain->uncarved());
    }
    for (std::size_t index = 0; index < stations.size(); ++index) {
        const Station& station = stations[index];
        const double along = station.along - start;
        if (std::abs(along / profile.length - 0.5) <= 0.5 + contextFraction) {
            const double level = water.levels ? water.levels->ofStations[span.course][index] : 0;
            profile.points.push_back(
                {along, station.centre, level, level - station.depth,
                 groundAt ? (*groundAt)(station.centre) : noValue, station.discharge,
                 level - station.depth + criticalDepth(station.discharge / station.span())});
            const bool hasFlows = water.levels && !water.levels->flows.empty();
            if (const StationFlow flow =
                    hasFlows ? water.levels->flows[span.course][index] : StationFlow();
                flow.jumpLoss > 0) {
                profile.jumps.push_back(
                    {mix(stations[index - 1].along - start, along, flow.jumpFraction), level});
            }
        }
    }
    for (const Drop& drop : freeDropsOf(water)) {
        if (const auto lip = std::ranges::find(profile.points, drop.lip, &ProfilePoint::position);
            lip != profile.points.end()) {
            profile.drops.push_back({lip->along, lip->level, drop.height, drop.line});
        }
    }
    return profile;
}

} // namespace thalweg
