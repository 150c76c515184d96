#include "setups/simulated_bed.h"

#include "fields/surface_tiles.h"
#include "level/station_index.h"
#include "network/hydraulic_geometry.h"

namespace thalweg {
namespace {

/// A rounded bed carries more than a flat one of the same mean depth, by this factor.
double conveyanceGainOf(const CrossSection& crossSection) {
    constexpr int steps = 64;
    double gain = 0;
    for (int step = 0; step < steps; ++step) {
        const double across = (step + 0.5) / steps;
        gain +=
            std::pow(crossSection.depthAt(static_cast<float>(1 - across * across)), manningPower) /
            steps;
    }
    return gain;
}

/// The roughness at the end of an interval, and how much of its friction the level's slope leaves.
CellBed frictionAt(const Water& water, StationRef interval, double manningN, double gain) {
    const Station& from = water.field.layout().station(interval.course, interval.station);
    const Station& to = water.field.layout().station(interval.course, interval.station + 1);
    const bool isSolved = water.levels && !water.levels->flows.empty();
    const StationFlow flow = isSolved ? water.levels->flows[interval.course][interval.station + 1]
                                      : StationFlow{.depth = static_cast<float>(to.depth),
                                                    .width = static_cast<float>(to.span()),
                                                    .manningN = static_cast<float>(manningN)};
    const double speed = from.discharge / (flow.depth * flow.width);
    const double needed = Resistance{flow.manningN}.frictionSlope(speed, flow.depth) + 1e-12;
    double spared = flow.sparedSlope;
    if (!isSolved) {
        const double* ends =
            water.levels ? &water.levels->ofStations[interval.course][interval.station] : nullptr;
        spared = needed - (ends != nullptr ? (ends[0] - ends[1]) / (to.along - from.along) : 0);
    }
    return {.manningN = flow.manningN * (to.isSurveyed ? 1 : gain),
            .sparedFraction = std::clamp(spared / needed, -1.0, 1.0)};
}

/// A cell on a bank may have its middle on land, and takes the level of the water beside it.
double levelNear(const Raster& levels, Point pixel) {
    const auto column = static_cast<int>(std::lround(pixel.x));
    const auto row = static_cast<int>(std::lround(pixel.y));
    const double level = levels.at(column, row);
    double count = 0;
    double sum = 0;
    for (int near = 0; near < 9 && std::isnan(level); ++near) {
        if (const float other = levels.at(column + near % 3 - 1, row + near / 3 - 1);
            !std::isnan(other)) {
            sum += other;
            ++count;
        }
    }
    return std::isnan(level) ? sum / count : level;
}

} // namespace

std::function<CellBed(Point)> simulatedBedOf(const Water& water, const Window& nodes,
                                             double manningN, Caches& caches,
                                             const std::stop_token& stop) {
    const PixelGrid grid{nodes.toMap(0, 0), nodes.pixelSize};
    const PixelRect all{0, 0, nodes.columns, nodes.rows};
    const auto levels = std::make_shared<Raster>(
        water.levels ? SurfaceTiles(water.cells(), grid, caches).levels(all, stop)
                     : Raster(nodes.columns, nodes.rows));
    const auto stations = std::make_shared<StationIndex>(water.field.layout());
    return [&water, levels, stations, manningN, cells = grid.window(all),
            gain = conveyanceGainOf(water.field.crossSection())](Point point) {
        CellBed bed = water.field.layout().courses.empty()
                          ? CellBed{.manningN = manningN}
                          : frictionAt(water, stations->nearest(point).interval, manningN, gain);
        bed.level = levelNear(*levels, cells.toPixels(point));
        return bed;
    };
}

} // namespace thalweg
