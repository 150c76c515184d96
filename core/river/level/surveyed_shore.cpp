#include "level/surveyed_shore.h"

#include "base/cancellation.h"
#include "base/raster.h"
#include "level/station_index.h"
#include "level/transect.h"

namespace thalweg {
namespace {

constexpr double latticePointsAcross = 10;

bool findsOwnShore(const Station& station) {
    return station.isSurveyed && station.hasOwnBanks;
}

/// How far a point lies within the free ends of a course. They cut the water off square.
double distanceWithinEnds(const Course& course, int interval, Point point) {
    const Segment line = course.interval(interval);
    const double along = dot(point - line.start, unit(line.vector()));
    return std::min(interval == 0 && !course.leaves ? along : infinity,
                    interval + 1 == course.last() && !course.joins ? line.length() - along
                                                                   : infinity);
}

} // namespace

std::vector<Polygon> surveyedShores(const BankLayout& layout, const WaterLevels& levels,
                                    const Ground& ground, const std::stop_token& stop) {
    const HeightAt heightAt = ground.sampler();
    std::vector<Point> seeds;
    std::vector<double> widths;
    for (std::size_t course = 0; course < layout.courses.size(); ++course) {
        for (int index = 0; const Station& station : layout.courses[course].stations) {
            if (findsOwnShore(station) && station.area < 0) {
                const Transect transect = transectOf(station, heightAt, ground.pixelSize);
                seeds.push_back(transect.pointAt(transect.deepest));
                widths.push_back(levels.flows[course][index].width);
            }
            ++index;
        }
    }
    if (seeds.empty()) {
        return {};
    }
    const StationIndex stations(layout);
    const auto depthAt = [&](Point point) -> double {
        throwIfStopped(stop);
        const auto [interval, fraction, apart] = stations.nearest(point);
        const Course& course = layout.courses[interval.course];
        const Station* ends = &course.stations[interval.station];
        if (!findsOwnShore(ends[0]) && !findsOwnShore(ends[1])) {
            return noValue;
        }
        const double* level = &levels.ofStations[interval.course][interval.station];
        const double depth = mix(level[0], level[1], fraction) - heightAt(point);
        const double within =
            std::min(mix(floodRange(ends[0]), floodRange(ends[1]), fraction) - apart,
                     distanceWithinEnds(course, interval.station, point));
        return std::isnan(depth) ? depth : std::min(depth, within);
    };
    const auto narrow = widths.begin() + std::ssize(widths) / 10;
    std::ranges::nth_element(widths, narrow);
    return traceAtMost(depthAt, seeds, std::max(*narrow / latticePointsAcross, 0.05));
}

Polyline wetCentreLine(const BankLayout& layout, const Span& span, const WaterLevels& levels,
                       const Ground& ground) {
    constexpr double marginFraction = 0.4;
    const HeightAt heightAt = ground.sampler();
    Polyline line;
    for (int index = span.first; index <= span.last; ++index) {
        const Station& station = layout.station(span.course, index);
        const Transect transect = transectOf(station, heightAt, ground.pixelSize);
        const auto isWet = [&](int sample) {
            return sample >= 0 && sample < std::ssize(transect.heights) &&
                   transect.heights[sample] < levels.ofStations[span.course][index];
        };
        int left = transect.deepest;
        int right = left;
        while (isWet(left - 1)) {
            --left;
        }
        while (isWet(right + 1)) {
            ++right;
        }
        const Segment middle{transect.pointAt(mix(left, right, marginFraction)),
                             transect.pointAt(mix(right, left, marginFraction))};
        line.push_back(station.hasOwnBanks && isWet(left) ? middle.nearestPoint(station.centre)
                                                          : station.centre);
    }
    return line;
}

} // namespace thalweg
