#include "region_effects/scatter_density.h"

#include <ranges>

namespace thalweg {
namespace {

DensityCell onGround(DensityCell cell, RiverSurvey& river) {
    constexpr double step = 0.2;
    const RiverSpot spot = river(cell.centre);
    const auto slopeAlong = [&](Point way) {
        return (river(cell.centre + way).ground - river(cell.centre - way).ground) / (2 * step);
    };
    cell.height = spot.ground;
    cell.slope = {slopeAlong({step, 0}), slopeAlong({0, step})};
    cell.overWater = spot.ground - spot.level - 0.1 * std::min(spot.offshore, 0.0);
    return cell;
}

/// The last node that covers a place decides its pebbles. The count is per square metre.
std::optional<DensityCell> pebblesAt(Point place, const ScatterSettings& settings,
                                     RiverSurvey& river) {
    for (const Painted<PebbleSettings>& node : settings.pebbles | std::views::reverse) {
        const double paint = node.paint->at(place);
        if (!node.extent.contains(place) || paint <= -0.9) {
            continue;
        }
        RiverSpot spot = river(place);
        spot.paint = paint;
        const double length = node.lengthAt(norm(spot.velocity));
        return spot.holdsPebbles(node.beach)
                   ? std::optional(DensityCell{PropKind::Pebble, place, 1 / (length * length),
                                               length, spot.velocity})
                   : std::nullopt;
    }
    return std::nullopt;
}

} // namespace

std::vector<DensityCell> densitiesIn(const RegionScatter& scatter, const ScatterSettings& settings,
                                     GridIndex square, double cellMetres) {
    const PixelGrid grid{{}, cellMetres};
    const auto centreOf = [&](GridIndex index) {
        return grid.window(tileRect(index, 1)).toMap(0, 0);
    };
    RiverSurvey river = scatter.survey();
    std::vector<DensityCell> cells;
    for (const GridIndex index : grid.cover(RegionScatter::boundsOf(square)).tiles(1)) {
        if (auto cell = pebblesAt(centreOf(index), settings, river);
            cell && scatter.mayHoldProps(cell->centre, river)) {
            cell->count *= cellMetres * cellMetres;
            cells.push_back(onGround(*cell, river));
        }
    }
    std::map<std::pair<PropKind, GridIndex>, DensityCell> planted;
    for (const auto plants = scatter.plantsIn(square); const Prop& plant : plants->all) {
        DensityCell& cell = planted[{plant.kind, grid.holding(plant.position)}];
        ++cell.count;
        cell.size += plant.scales[2];
        cell.axis += plant.axis;
    }
    for (const auto& [place, sums] : planted) {
        cells.push_back(onGround(
            {place.first, centreOf(place.second), sums.count, sums.size / sums.count, sums.axis},
            river));
    }
    return cells;
}

} // namespace thalweg
