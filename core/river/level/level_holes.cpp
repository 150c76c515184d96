#include "level/level_holes.h"

#include "level/nearest_ground.h"

namespace thalweg {
namespace {

constexpr double noHeight = std::numeric_limits<double>::quiet_NaN();

bool isInHole(const ProfileSample& sample) {
    return std::isnan(sample.height);
}

/// For each junction, the lowest of the last known heights on the ways down to it.
/// `heightOf` takes the number of a course and that of a station on it.
template <typename HeightOf>
std::vector<double> heightsCarriedTo(const ReachGraph& graph, const Courses& courses,
                                     HeightOf heightOf) {
    std::vector<double> lastKnown(graph.starts.size(), noHeight);
    for (std::size_t course = 0; course < courses.size(); ++course) {
        for (std::size_t index = 0; index < courses[course].stations.size(); ++index) {
            if (const double height = heightOf(course, index); !std::isnan(height)) {
                lastKnown[courses[course].stations[index].reach] = height;
            }
        }
    }
    std::vector<double> carried(graph.junctions.size(), noHeight);
    for (const int junction : downstreamOrder(graph)) {
        for (const int reach : graph.junctions[junction].inflows) {
            const double own = lastKnown[reach];
            carried[junction] =
                std::fmin(carried[junction], std::isnan(own) ? carried[graph.starts[reach]] : own);
        }
    }
    return carried;
}

} // namespace

void takeHeightsFromBanks(const Course& course, const HeightAt& heightAt, double pixelSize,
                          std::vector<ProfileSample>& samples) {
    constexpr double leastRangeMetres = 500;
    constexpr double rangePixels = 20;
    constexpr double rangeWidths = 10;
    if (std::ranges::none_of(samples, isInHole)) {
        return;
    }
    std::vector<ProfileSample> bridged = samples;
    fillHoles(bridged);
    const auto firstKnown = std::ranges::find_if_not(samples, isInHole) - samples.begin();
    for (std::ptrdiff_t index = 0; index < std::ssize(samples); ++index) {
        if (isInHole(samples[index])) {
            const Station& station = course.stations[index];
            const double range =
                std::max({leastRangeMetres, rangePixels * pixelSize, rangeWidths * station.span()});
            const double banks =
                groundEitherSide(heightAt, station.centre, station.leftward, pixelSize, range);
            samples[index].height =
                index > firstKnown && banks > bridged[index].height ? bridged[index].height : banks;
        }
    }
}

void capHeightsFromBanks(const ReachGraph& graph, const Courses& courses,
                         const std::vector<CourseGround>& grounds, CourseProfiles& profiles) {
    const auto measuredAt = [&](std::size_t course, std::size_t index) {
        return grounds[course].heights[index];
    };
    const std::vector<double> carried = heightsCarriedTo(graph, courses, measuredAt);
    for (std::size_t course = 0; course < courses.size(); ++course) {
        for (std::size_t index = 0; index < profiles[course].size(); ++index) {
            const Station& station = courses[course].stations[index];
            const double cap =
                carried[(station.endsReach ? graph.ends : graph.starts)[station.reach]];
            double& height = profiles[course][index].height;
            height = std::isnan(measuredAt(course, index)) && height > cap ? cap : height;
        }
    }
}

void carryHeightsDownstream(const ReachGraph& graph, const Courses& courses, const Ground& ground,
                            CourseProfiles& profiles) {
    const std::vector<double> carried =
        heightsCarriedTo(graph, courses, [&](std::size_t course, std::size_t index) {
            return profiles[course][index].height;
        });
    const HeightAt heightAt = ground.sampler();
    for (std::size_t course = 0; course < courses.size(); ++course) {
        std::vector<ProfileSample>& samples = profiles[course];
        if (std::ranges::none_of(samples, isInHole)) {
            continue;
        }
        std::vector<ProfileSample> bridged = samples;
        fillHoles(bridged);
        for (std::size_t index = 0; index < samples.size(); ++index) {
            const Station& station = courses[course].stations[index];
            const double height = carried[(index == 0 ? graph.starts : graph.ends)[station.reach]];
            if ((index == 0 || station.endsReach) && isInHole(samples[index]) &&
                !(height >= bridged[index].height)) {
                samples[index].height = height;
            }
        }
        const Station& last = courses[course].stations.back();
        if (std::ranges::all_of(samples, isInHole) && graph.below(last.reach).isOutlet()) {
            samples.back().height = nearestGroundAtAll(ground, heightAt, last.centre);
        }
    }
}

double nearestGroundAtAll(const Ground& ground, const HeightAt& heightAt, Point point) {
    const Box& bounds = ground.bounds;
    if (bounds.empty()) {
        return heightAt(point);
    }
    const Point start{std::clamp(point.x, bounds.low.x, bounds.high.x),
                      std::clamp(point.y, bounds.low.y, bounds.high.y)};
    return nearestGround(heightAt, start, ground.pixelSize, norm(bounds.size()));
}

} // namespace thalweg
