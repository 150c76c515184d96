#include "level/level_fitting.h"

#include "base/easing.h"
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

/// A natural river runs some way under its flood plain. Where the ground does not show that, as a
/// coarse DEM cannot, this lowers the river into it. Near a lake it comes up to the lake's level.
void incise(const Course& course, const std::vector<int>& lakes, const HeightAt& heightAt,
            double pixelSize, std::vector<ProfileSample>& samples) {
    constexpr double fadeWidths = 15;
    std::vector<double> fromLakes(samples.size(), infinity);
    for (const int step : {1, -1}) {
        double lake = -step * infinity;
        for (int index = step > 0 ? 0 : course.last(); index >= 0 && index <= course.last();
             index += step) {
            lake = lakes[index] >= 0 ? course.stations[index].along : lake;
            fromLakes[index] =
                std::min(fromLakes[index], std::abs(course.stations[index].along - lake));
        }
    }
    for (int index = 0; index <= course.last(); ++index) {
        const Station& station = course.stations[index];
        const double wanted = std::min(0.3 + 0.03 * station.form.scale, 0.7) *
                              std::min<double>(station.form.naturalness, 1) *
                              smootherStep(fromLakes[index] / (fadeWidths * station.form.scale));
        if (wanted > 0) {
            const Point beyond = station.leftward * std::max(station.width / 4, pixelSize);
            const double bank =
                std::fmin(heightAt(station.left() + beyond), heightAt(station.right() - beyond));
            double& height = samples[index].height;
            height -=
                std::isnan(bank - height) ? 0 : std::clamp(wanted - (bank - height), 0.0, wanted);
        }
    }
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
        if (ground.isTerrain) {
            incise(courses[course], fitted.grounds[course].lakes, ground.sampler(),
                   ground.pixelSize, profiles[course]);
        }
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
