#include "level/low_water.h"

#include "banks/mapped_water.h"
#include "base/cancellation.h"
#include "level/station_index.h"

namespace thalweg {
namespace {

constexpr double leastWetFraction = 0.2;
constexpr double insetPointsAcross = 16;

/// `fall` is how far the level is below the usual one, in the channel's mean depths.
LowWater::Section wetPartOf(const CrossSection& crossSection, double fall) {
    constexpr int steps = 16;
    const double bowl = crossSection.bowlFor(static_cast<float>(fall));
    LowWater::Section section{std::sqrt(std::max(1 - bowl, leastWetFraction * leastWetFraction))};
    for (int step = 0; step < steps; ++step) {
        const double across = section.width * (step + 0.5) / steps;
        section.depth +=
            (crossSection.depthAt(static_cast<float>(1 - across * across)) - fall) / steps;
    }
    return section;
}

} // namespace

LowWater::LowWater(const BankLayout& channel, const WaterLevels& levels, const WaterLevels& usual,
                   const CrossSection& crossSection)
    : channel_(channel), sections_(channel.courses.size()) {
    for (std::size_t course = 0; course < sections_.size(); ++course) {
        for (int index = 0; index <= channel.courses[course].last(); ++index) {
            const Station& station = channel.courses[course].stations[index];
            const double depth = levels.flows[course][index].depth;
            const double full = usual.flows[course][index].depth;
            Section section{1, depth};
            if (depth < full && !station.isSurveyed && !station.isStructureRow &&
                (station.area < 0 || levels.poolAt(station.centre, true) < 0)) {
                section = wetPartOf(crossSection, 1 - depth / full);
                section.depth *= full;
            }
            sections_[course].push_back(section);
        }
    }
}

std::vector<Polygon> LowWater::mappedShores(const RiverNetwork& network,
                                            const std::stop_token& stop) const {
    std::vector<Polygon> rivers;
    std::vector<Polygon> all;
    for (const auto& area : network.areas) {
        if (area->kind != AreaKind::Island) {
            all.push_back(area->polygon);
        }
        if (area->kind == AreaKind::River) {
            rivers.push_back(area->polygon);
        }
    }
    const MappedWater mapped(rivers);
    std::vector<Point> seeds;
    double narrowest = infinity;
    for (const Course& course : channel_.courses) {
        for (const Station& station : course.stations) {
            if (!station.hasOwnBanks && mapped.areaAt(station.centre) >= 0) {
                seeds.push_back(station.section().at(0.5));
                narrowest = std::min(narrowest, std::max(station.span(), station.width));
            }
        }
    }
    if (seeds.empty()) {
        return rivers;
    }
    // A river's shore is not drawn back from a lake that it touches.
    const MappedWater water(all);
    const StationIndex stations(channel_);
    const double spacing = narrowest / insetPointsAcross;
    const auto depthAt = [&](Point point) {
        throwIfStopped(stop);
        const int sheet = water.areaAt(point);
        if (sheet < 0 || mapped.areaAt(point, 2 * spacing) < 0) {
            return -spacing;
        }
        const auto [interval, fraction, apart] = stations.nearest(point);
        const auto insetAt = [&, course = interval.course](int index) {
            const Station& station = channel_.station(course, index);
            return (1 - at(course, index).width) * std::min(station.span(), 3 * station.width) / 2;
        };
        return water.areas()[sheet].edges.nearest(point).distance -
               mix(insetAt(interval.station), insetAt(interval.station + 1), fraction);
    };
    return traceAtMost(depthAt, seeds, spacing);
}

void LowWater::setDepths(WaterLevels& levels) const {
    for (std::size_t course = 0; course < sections_.size(); ++course) {
        for (std::size_t index = 0; index < sections_[course].size(); ++index) {
            StationFlow& flow = levels.flows[course][index];
            flow.depth = static_cast<float>(sections_[course][index].depth);
            flow.width *= static_cast<float>(sections_[course][index].width);
        }
    }
}

} // namespace thalweg
