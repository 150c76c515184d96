#include "level/level_fitting.h"

#include "base/parallel.h"
#include "level/level_holes.h"
#include "level/nearest_ground.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
/// A lake stands as high as the lowest quarter of its shore.
constexpr double shoreQuantile = 0.25;
constexpr double smoothingWidths = 2;
constexpr double smoothingPixels = 3;
constexpr double notableMetres = 8;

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
        return unknown;
    }
    const auto place = heights.begin() + static_cast<std::ptrdiff_t>(
                                             shoreQuantile * static_cast<double>(heights.size()));
    std::ranges::nth_element(heights, place);
    return *place;
}

/// A centre line seldom lies exactly in its DEM's valley, so the ground is searched to either side.
double lowestAcross(const Station& station, const HeightAt& heightAt, double pixelSize) {
    double lowest = unknown;
    for (const double across : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
        const double range = std::max(
            pixelSize, std::min(station.halfWidth(across > 0 ? 1 : -1), 2 * station.width));
        lowest = std::fmin(lowest, heightAt(station.centre + station.leftward * (across * range)));
    }
    return lowest;
}

void addPools(const RiverNetwork& network, const HeightAt& heightAt, double pixelSize,
              WaterLevels& levels) {
    std::vector<Box> bounds;
    for (const auto& area : network.areas) {
        if (area->kind == AreaKind::Island) {
            continue;
        }
        levels.pools.push_back({SegmentIndex(edgesOf(area->polygon)), area->kind != AreaKind::River,
                                shoreLevel(area->polygon.front(), heightAt, pixelSize)});
        levels.pools.back().shapeKey = hashOf(levels.pools.back().edges.segments());
        bounds.push_back(levels.pools.back().edges.bounds());
    }
    levels.poolBounds = BoxIndex(bounds);
}

std::vector<ProfileSample> sampleCourse(const Course& course, const WaterLevels& levels,
                                        const HeightAt& heightAt, double pixelSize,
                                        double smoothing, CourseGround& ground) {
    std::vector<ProfileSample> samples;
    for (const Station& station : course.stations) {
        const int lake = station.area >= 0 ? levels.poolAt(station.centre, true) : -1;
        const double height =
            lake >= 0 ? levels.pools[lake].level : lowestAcross(station, heightAt, pixelSize);
        ground.lakes.push_back(lake);
        ground.heights.push_back(height);
        samples.push_back(
            {station.along, height,
             smoothing * std::max(smoothingWidths * station.width, smoothingPixels * pixelSize),
             lake >= 0 && !std::isnan(height)});
    }
    takeHeightsFromBanks(course, heightAt, pixelSize, samples);
    const auto off = std::ranges::find_if(
        samples, [](const ProfileSample& sample) { return std::isnan(sample.height); });
    ground.firstOffTerrain = off == samples.end() ? -1 : static_cast<int>(off - samples.begin());
    return samples;
}

/// A lake that a river crosses takes the river's level instead.
void groundStillPools(const Ground& ground, FittedLevels& fitted) {
    std::vector<WaterLevels::Pool>& pools = fitted.levels.pools;
    std::vector<bool> isCrossed(pools.size());
    for (const CourseGround& course : fitted.grounds) {
        for (const int lake : course.lakes) {
            if (lake >= 0) {
                isCrossed[lake] = true;
            }
        }
    }
    const HeightAt heightAt = ground.sampler();
    for (std::size_t pool = 0; pool < pools.size(); ++pool) {
        if (std::isnan(pools[pool].level) && !isCrossed[pool]) {
            pools[pool].level =
                nearestGroundAtAll(ground, heightAt, pools[pool].edges.bounds().centre());
        }
    }
}

/// Water with no ground under it or upstream starts at the lowest level, and is raised later.
void fillUnknown(const Courses& courses, WaterLevels& levels) {
    double lowest = unknown;
    for (const std::vector<double>& ofCourse : levels.ofStations) {
        lowest = std::fmin(lowest, ofCourse.empty() ? unknown : ofCourse.back());
    }
    for (const WaterLevels::Pool& pool : levels.pools) {
        lowest = std::fmin(lowest, pool.level);
    }
    lowest = std::isnan(lowest) ? 0 : lowest;
    for (std::size_t course = 0; course < courses.size(); ++course) {
        levels.ofStations[course].resize(courses[course].stations.size(), lowest);
    }
    for (WaterLevels::Pool& pool : levels.pools) {
        pool.level = std::isnan(pool.level) ? lowest : pool.level;
    }
}

} // namespace

FittedLevels fitLevels(const Hydraulics& hydraulics, const Courses& courses, const Ground& ground,
                       double smoothing, const std::stop_token& stop) {
    FittedLevels fitted{.grounds = std::vector<CourseGround>(courses.size())};
    WaterLevels& levels = fitted.levels;
    addPools(hydraulics.network, ground.sampler(), ground.pixelSize, levels);
    CourseProfiles profiles(courses.size());
    parallelFor(courses.size(), stop, [&](std::size_t course) {
        profiles[course] = sampleCourse(courses[course], levels, ground.sampler(), ground.pixelSize,
                                        smoothing, fitted.grounds[course]);
    });
    capHeightsFromBanks(hydraulics.graph, courses, fitted.grounds, profiles);
    carryHeightsDownstream(hydraulics.graph, courses, ground, profiles);
    levels.ofStations.resize(courses.size());
    parallelFor(courses.size(), stop, [&](std::size_t course) {
        levels.ofStations[course] =
            fallingProfile(std::move(profiles[course]), [&](const std::vector<double>& heights) {
                return cliffsOf(courses[course], heights, ground.sampler());
            });
    });
    groundStillPools(ground, fitted);
    fillUnknown(courses, levels);
    return fitted;
}

void reportOffTerrain(const RiverNetwork& network, const Courses& courses, FittedLevels& fitted) {
    for (std::size_t course = 0; course < courses.size(); ++course) {
        if (const int first = fitted.grounds[course].firstOffTerrain; first >= 0) {
            const Station& station = courses[course].stations[first];
            fitted.levels.problems.push_back(
                {"off-terrain",
                 fmt::format("The DEM has no height under or beside part of {}. Its level there is "
                             "carried on from where it has.",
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
            const double above = fitted.levels.ofStations[course][index] - heights[index];
            if (std::abs(above) > std::max(notable, std::abs(worst))) {
                worst = above;
                place = &courses[course].stations[index];
            }
        }
        if (place != nullptr) {
            fitted.levels.problems.push_back(
                {"far-from-ground",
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

} // namespace thalweg
