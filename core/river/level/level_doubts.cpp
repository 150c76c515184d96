#include "level/level_doubts.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

constexpr double notableMetres = 8;

/// How far the ground falls beside a station, where it has risen again within the range. Ground
/// that only falls is a hillside that a canal may follow, or a larger valley that a stream comes
/// out in.
double depthOfValleyBeside(const Station& station, double level, const HeightAt& heightAt,
                           double pixelSize) {
    constexpr int steps = 6;
    const double range = valleyRange(station.width, pixelSize);
    double deepest = 0;
    for (const int side : {-1, 1}) {
        double lowest = level;
        for (int step = 1; step <= steps; ++step) {
            const double height =
                heightAt(station.centre + station.leftward * (side * range * step / steps));
            lowest = std::fmin(lowest, height);
            if (height > lowest + (level - lowest) / 4) {
                deepest = std::max(deepest, level - lowest);
            }
        }
    }
    return deepest;
}

} // namespace

void reportOffTerrain(const RiverNetwork& network, const Courses& courses, FittedLevels& fitted) {
    for (std::size_t course = 0; course < courses.size(); ++course) {
        if (const int first = fitted.grounds[course].firstOffTerrain; first >= 0) {
            const Station& station = courses[course].stations[first];
            fitted.levels.problems.push_back(
                {"off-terrain",
                 fmt::format("The DEM has no height under or beside part of {}. The water level "
                             "there is continued from the nearest part that has heights.",
                             describe(*network.reaches[station.reach])),
                 station.centre});
        }
    }
}

void reportFarFromGround(const RiverNetwork& network, const Courses& courses, double pixelSize,
                         FittedLevels& fitted) {
    const double notable = notableMetres + pixelSize / 3;
    for (std::size_t course = 0; course < courses.size(); ++course) {
        const std::vector<double>& heights = fitted.grounds[course].heights;
        double worst = 0;
        const Station* place = nullptr;
        for (std::size_t index = 0; index < heights.size(); ++index) {
            const double above = courses[course].stations[index].isSurveyed
                                     ? 0
                                     : fitted.levels.ofStations[course][index] - heights[index];
            if (std::abs(above) > std::max(notable, std::abs(worst))) {
                worst = above;
                place = &courses[course].stations[index];
            }
        }
        if (place != nullptr) {
            fitted.levels.problems.push_back(
                {farFromGroundKind,
                 fmt::format(
                     "The water of {} is {:.0f} m {} the ground. Check that it flows the right "
                     "way{}.",
                     describe(*network.reaches[place->reach]), std::abs(worst),
                     worst > 0 ? "above" : "below",
                     worst > 0
                         ? ", or give the level node a greatest fill to cut through what is ahead"
                         : ", and that the terrain is sound there"),
                 place->centre});
        }
    }
}

double valleyRange(double width, double pixelSize) {
    return std::max({8 * width, 8 * pixelSize, 120.0});
}

void reportOffValley(const RiverNetwork& network, const Courses& courses, const Ground& ground,
                     FittedLevels& fitted) {
    constexpr double offValleyFraction = 0.3;
    const double notable = 3 + ground.pixelSize / 5;
    const double step = valleyRange(0, ground.pixelSize) / 6;
    const HeightAt heightAt = ground.sampler();
    for (std::size_t course = 0; course < courses.size(); ++course) {
        std::vector<std::pair<double, Point>> depths;
        double last = -infinity;
        for (int index = 1; index <= courses[course].last(); ++index) {
            const Station& station = courses[course].stations[index];
            if (station.area < 0 && station.along > last + step) {
                const double level = fitted.levels.ofStations[course][index];
                depths.emplace_back(depthOfValleyBeside(station, level, heightAt, ground.pixelSize),
                                    station.centre);
                last = station.along;
            }
            if (!station.endsReach) {
                continue;
            }
            std::ranges::sort(depths, std::greater());
            const auto typical = static_cast<std::size_t>(offValleyFraction * depths.size());
            if (typical > 1 && depths[typical].first > notable) {
                fitted.levels.problems.push_back(
                    {offValleyKind,
                     fmt::format("The line of {} misses its valley, whose floor is {:.0f} m lower. "
                                 "Move it there with the edit to-valley.",
                                 describe(*network.reaches[station.reach]), depths[typical].first),
                     depths[typical].second});
            }
            depths.clear();
        }
    }
}

void reportBelowSeaLevel(const Hydraulics& hydraulics, const Courses& courses,
                         FittedLevels& fitted) {
    constexpr double clearlyBelowMetres = -0.5;
    for (std::size_t course = 0; course < courses.size(); ++course) {
        const Station& end = courses[course].stations.back();
        const CourseGround& ground = fitted.grounds[course];
        const auto last = std::ranges::find_if(ground.heights.rbegin(), ground.heights.rend(),
                                               [](double height) { return !std::isnan(height); });
        if (hydraulics.graph.below(end.reach).isOutlet() && ground.lakes.back() < 0 &&
            fitted.levels.ofStations[course].front() > 0 && last != ground.heights.rend() &&
            *last < clearlyBelowMetres) {
            fitted.levels.problems.push_back(
                {belowSeaLevelKind,
                 fmt::format("The line of {} runs on to {:.1f} m, below sea level, but there is no "
                             "sea. If there should be, add one with the edit sea.",
                             describe(*hydraulics.network.reaches[end.reach]), *last),
                 courses[course].stations[ground.heights.rend() - last - 1].centre});
        }
    }
}

void reportNeedOfHydraulics(const Courses& courses, Problems& problems) {
    for (const Course& course : courses) {
        for (const Station& station : course.stations) {
            if (station.isStructureRow || station.isSurveyed) {
                problems.push_back({needsHydraulicsKind,
                                    "Weirs, steps, dams and surveyed beds do nothing while "
                                    "hydraulics are off. Set level.hydraulics to on.",
                                    station.centre});
                return;
            }
        }
    }
}

} // namespace thalweg
