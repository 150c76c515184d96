#include "level/level_fitting.h"

#include "base/parallel.h"
#include "level/level_holes.h"
#include "level/obstructions.h"
#include "level/pools.h"

namespace thalweg {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

constexpr double smoothingWidths = 2;
constexpr double smoothingPixels = 3;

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

std::vector<ProfileSample> sampleCourse(const Course& course, const WaterLevels& levels,
                                        const HeightAt& heightAt, double pixelSize,
                                        double smoothing, CourseGround& ground) {
    std::vector<ProfileSample> samples;
    for (const Station& station : course.stations) {
        const int lake = station.area >= 0 ? levels.poolAt(station.centre, true) : -1;
        // Most terrain shows the water's surface, but a survey shows the bed.
        const double height = lake >= 0 ? levels.pools[lake].level
                                        : lowestAcross(station, heightAt, pixelSize) +
                                              (station.isSurveyed ? station.depth : 0);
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
                       const LevelSettings& settings, const std::stop_token& stop) {
    FittedLevels fitted{.grounds = std::vector<CourseGround>(courses.size())};
    WaterLevels& levels = fitted.levels;
    addPools(hydraulics.network, ground.sampler(), ground.pixelSize, levels);
    CourseProfiles profiles(courses.size());
    parallelFor(courses.size(), stop, [&](std::size_t course) {
        profiles[course] = sampleCourse(courses[course], levels, ground.sampler(), ground.pixelSize,
                                        settings.smoothing, fitted.grounds[course]);
        if (settings.profile) {
            passOverObstructions(profiles[course]);
        }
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

} // namespace thalweg
