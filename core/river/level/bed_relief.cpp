#include "level/bed_relief.h"

#include "banks/cell_lines.h"
#include "base/easing.h"
#include "bed/reshaping.h"

#include <map>

namespace thalweg {
namespace {

/// The bed stays at least this fraction of the river's mean depth under the water, and the brush
/// leaves this fraction of any depth.
constexpr double leastDepthFraction = 0.12;
constexpr double shallowestLakeMetres = 0.05;

class ReliefShaper {
public:
    ReliefShaper(const BedRelief& relief, const Outline& outline, const Bed& bed)
        : relief_(relief),
          bed_(bed),
          lines_(relief.layout, relief.cell),
          surface_(liesOnGround(relief.layout, relief.cell, relief.levels)
                       ? surfaceOf(relief.layout, relief.cell, outline, bed.mesh, relief.levels)
                       : CellSurface()),
          shoals_(relief.levels.shoalsTouching(relief.cell.bounds)) {}

    void operator()(BedNode& node) const {
        const int pool =
            relief_.cell.areas.empty() ? -1 : relief_.levels.poolAt(node.position, true);
        const Site site{pool >= 0 ? &relief_.levels.pools[pool] : nullptr,
                        lines_.empty() || relief_.levels.flows.empty()
                            ? std::nullopt
                            : std::optional(lines_.placeBeside(node.position))};
        if (site.lake != nullptr && site.lake->area->depth) {
            deepenLake(*site.lake->area, node);
        }
        if (relief_.sculpted && (site.lake != nullptr || site.place)) {
            sculpt(site, node);
        }
        if (!surface_.levels.empty() && relief_.ground) {
            restOnGround(site, node);
        }
        if (site.place && lines_.isOnStructure(*site.place, node.position)) {
            const double masonry = between(*site.place, &Station::masonry);
            node.depth = mix(node.depth, between(*site.place, &Station::depth), masonry);
            node.freedom = std::max(node.freedom, masonry);
            node.isGround = node.isGround && masonry == 0;
        }
        for (const auto& shoal : shoals_) {
            if (const double over = shoal->depthAt(node.position); over < node.depth) {
                node.depth = std::max(over, leastDepthFraction * node.depth);
                node.freedom = 1;
            }
        }
    }

private:
    struct Site {
        const WaterLevels::Pool* lake = nullptr;
        std::optional<CellLines::Place> place;
    };

    template <typename Value>
    double between(const CellLines::Place& place, Value Station::* member) const {
        return mix(lines_.stationAt(place).*member, lines_.stationAt(place, 1).*member,
                   place.fraction);
    }

    /// A lake has its full depth where it is widest, and narrow bays keep their own.
    void deepenLake(const WaterArea& lake, BedNode& node) const {
        if (!sizes_.contains(&lake)) {
            sizes_[&lake] = 0.9 * areaOf(lake.polygon) / perimeterOf(lake.polygon.front());
        }
        const double halfWidth =
            mix(bed_.halfWidths[node.vertices[0]], bed_.halfWidths[node.vertices[1]], 0.5);
        const double shape = std::min(1.0, node.relativeDepth / bed_.crossSection.depthAt(1));
        node.depth = mix(std::min(node.depth, *lake.depth * shape), *lake.depth * shape,
                         smootherStep(halfWidth / sizes_[&lake]));
    }

    /// The mean across a section is in the station's depth already.
    void sculpt(const Site& site, BedNode& node) const {
        double mean = site.lake != nullptr ? site.lake->sculpted : 0;
        if (site.lake == nullptr) {
            const auto [course, station] = site.place->interval;
            const StationFlow* ends = &relief_.levels.flows[course][station];
            mean = mix(ends[0].sculpted, ends[1].sculpted, site.place->fraction);
        }
        node.depth = std::max(node.depth + mean - relief_.sculpted(node.position),
                              leastDepthFraction * node.depth);
    }

    double apartFromLine(const CellLines::Place& place, Point point) const {
        return Segment{lines_.stationAt(place).centre, lines_.stationAt(place, 1).centre}
            .distanceTo(point);
    }

    /// A carved river goes on through the shallows of a lake or the sea, until those are deeper.
    double channelDepthAt(const Site& site, Point point) const {
        if (!site.place || lines_.stationAt(*site.place).isSurveyed) {
            return 0;
        }
        const double apart = apartFromLine(*site.place, point);
        return bed_.crossSection.depthAt(1) * between(*site.place, &Station::depth) *
               smootherStep(1.25 - apart / between(*site.place, &Station::width));
    }

    /// It is 1 on a lake's shore across a carved river's mouth, and fades into the lake, so that
    /// the two beds meet with no step.
    double mouthAt(const Site& site, Point point) const {
        if (!site.place || lines_.stationAt(*site.place).isSurveyed) {
            return 0;
        }
        const double width = between(*site.place, &Station::width);
        const double nearness = smootherStep(3 - apartFromLine(*site.place, point) / width);
        return nearness == 0
                   ? 0
                   : nearness *
                         smootherStep(1 - distanceToRing(site.lake->area->polygon.front(), point) /
                                              (1.5 * width));
    }

    void restOnGround(const Site& site, BedNode& node) const {
        double surveyed = site.place ? between(*site.place, &Station::isSurveyed) : 0;
        if (site.lake != nullptr && site.lake->keepsBed && !site.lake->area->depth) {
            surveyed = 1 - mouthAt(site, node.position);
        }
        if (surveyed == 0) {
            return;
        }
        const double level =
            surface_.sharpened(node.position, mix(surface_.levels[node.vertices[0]],
                                                  surface_.levels[node.vertices[1]], 0.5));
        const double depth = level - relief_.ground(node.position);
        if (std::isnan(depth)) {
            return;
        }
        const double channel = site.lake != nullptr ? channelDepthAt(site, node.position) : 0;
        const double least = site.lake != nullptr
                                 ? shallowestLakeMetres
                                 : leastDepthFraction * between(*site.place, &Station::depth);
        node.depth = mix(node.depth, std::max({depth, channel, least}), surveyed);
        node.freedom = surveyed;
        node.isGround = surveyed == 1 && channel <= std::max(depth, least);
    }

    const BedRelief& relief_;
    const Bed& bed_;
    CellLines lines_;
    CellSurface surface_;
    Shoals shoals_;
    mutable std::map<const WaterArea*, double> sizes_; ///< The half-width of each lake's middle.
};

} // namespace

bool liesOnGround(const BankLayout& layout, const Cell& cell, const WaterLevels& levels) {
    const auto keepsBed = [&](int pool) {
        return levels.pools[pool].keepsBed;
    };
    const auto isSurveyed = [&](const Span& span) {
        return std::ranges::any_of(layout.stations(span), &Station::isSurveyed);
    };
    return (!cell.areas.empty() &&
            std::ranges::any_of(levels.poolBounds.touching(cell.bounds), keepsBed)) ||
           (!levels.flows.empty() && std::ranges::any_of(cell.spans, isSurveyed));
}

void addRelief(const BedRelief& relief, const Outline& outline, Bed& bed) {
    const ReliefShaper shaper(relief, outline, bed);
    reshapeBed(bed, outline, std::cref(shaper));
}

} // namespace thalweg
