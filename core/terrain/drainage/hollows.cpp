#include "drainage/hollows.h"

#include "geometry/contour.h"

#include <queue>
#include <set>

namespace thalweg {
namespace {

constexpr std::size_t mostWetPoints = 1'500'000;
constexpr int mostCoarsenings = 4;

/// The shore that encloses a seed, on the finest lattice that can hold its water.
std::optional<Polygon> shoreRound(const std::function<double(Point)>& depthAt, Point seed,
                                  double spacing) {
    for (int attempt = 0; attempt < mostCoarsenings; ++attempt, spacing *= 2) {
        const std::vector seeds{seed, seed + Point{spacing, 0} / 2, seed - Point{spacing, 0} / 2,
                                seed + Point{0, spacing} / 2, seed - Point{0, spacing} / 2};
        if (const auto shores = traceShores(depthAt, seeds, spacing, mostWetPoints)) {
            return shores->empty() ? std::nullopt
                                   : std::optional(std::ranges::max(*shores, {}, areaOf));
        }
    }
    return std::nullopt;
}

} // namespace

double spillLevel(const GroundSurvey& ground, Point point) {
    // Water that has gone this much further without rising is on a plain, or far down a valley.
    constexpr std::size_t leastRunOff = 100'000;
    using Knot = std::pair<int, int>;
    using Entry = std::pair<double, Knot>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> rim;
    std::set<Knot> seen{{0, 0}};
    double level = ground.heightAt(point);
    rim.emplace(level, Knot());
    for (std::size_t count = 0, lastRise = 0;
         !std::isnan(level) && count < 3 * lastRise + leastRunOff && count < mostWetPoints;
         ++count) {
        const auto [height, knot] = rim.top();
        rim.pop();
        lastRise = height > level ? count : lastRise;
        level = std::max(level, height);
        for (const auto& [east, north] :
             {Knot{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
            const Knot next{knot.first + east, knot.second + north};
            if (!seen.insert(next).second) {
                continue;
            }
            const double there = ground.heightAt(
                point + Point{1.0 * next.first, 1.0 * next.second} * ground.spacing);
            if (std::isnan(there)) {
                return level;
            }
            rim.emplace(there, next);
        }
    }
    return level;
}

std::optional<Polygon> lakeRound(const GroundSurvey& ground, Point point, double level,
                                 const std::optional<Segment>& wall) {
    const double thickness = ground.spacing * (1 << mostCoarsenings);
    const auto depthAt = [&](Point place) {
        const double depth = level - ground.heightAt(place);
        if (!wall || std::isnan(depth)) {
            return depth;
        }
        const double fraction = wall->nearestFraction(place);
        const double before = cross(unit(wall->vector()), place - wall->start);
        return fraction > 0 && fraction < 1 && before > -thickness ? std::min(depth, before)
                                                                   : depth;
    };
    return shoreRound(depthAt, point, ground.spacing);
}

double seaMargin(const Box& land) {
    constexpr double marginFraction = 0.15;
    return std::clamp(marginFraction * std::max(land.size().x, land.size().y), 100.0, 2000.0);
}

std::optional<Polygon> seaRound(const GroundSurvey& ground, Point point, double level) {
    // Many DEMs give the sea the height of its surface.
    constexpr double awashMetres = 0.01;
    const Box inner = ground.bounds.grown(-ground.spacing);
    const Box outer = ground.bounds.grown(seaMargin(ground.bounds));
    const auto depthAt = [&](Point place) {
        const double height = ground.heightAt({std::clamp(place.x, inner.low.x, inner.high.x),
                                               std::clamp(place.y, inner.low.y, inner.high.y)});
        return std::min({std::isnan(height) ? 1 : level + awashMetres - height,
                         place.x - outer.low.x, outer.high.x - place.x, place.y - outer.low.y,
                         outer.high.y - place.y});
    };
    return shoreRound(depthAt, point, ground.spacing);
}

} // namespace thalweg
