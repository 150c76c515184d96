#include "level/ledges.h"

namespace thalweg {
namespace {

constexpr double longestCliffWidths = 4.5;
/// A ledge takes at most this fraction of its ramp's length.
constexpr double longestLedgeFraction = 0.6;
constexpr double shortestLedgeMetres = 0.2;

std::vector<Cliff> cliffsBetweenPins(int course, const std::vector<PlacedLevel>& pins) {
    std::vector<Cliff> cliffs;
    for (std::size_t index = 1; index < pins.size(); ++index) {
        const PlacedLevel& upper = pins[index - 1];
        const PlacedLevel& lower = pins[index];
        if (upper.place.course == course && isSteepPair(upper, lower)) {
            cliffs.push_back({upper.place.station, lower.place.station, upper.along, lower.along});
        }
    }
    return cliffs;
}

/// Returns the intervals round `steepest` that are at least a quarter as steep, if none is steeper.
std::optional<Cliff> rampRound(int steepest, const Course& course,
                               const std::vector<double>& levels) {
    const auto slopeOf = [&](int interval) {
        const bool isThere = interval >= 0 && interval < course.last();
        return isThere
                   ? (levels[interval] - levels[interval + 1]) / course.interval(interval).length()
                   : 0;
    };
    const double slope = slopeOf(steepest);
    const double longest = longestCliffWidths * course.stations[steepest].width;
    Cliff ramp{steepest, steepest + 1};
    while (slope > 0 && std::max(slopeOf(ramp.first - 1), slopeOf(ramp.last)) > slope / 4) {
        const int added = slopeOf(ramp.last) > slope / 4 ? ramp.last++ : --ramp.first;
        if (slopeOf(added) > slope ||
            course.stations[ramp.last].along - course.stations[ramp.first].along > longest) {
            return std::nullopt;
        }
    }
    return levels[ramp.first] - levels[ramp.last] > leastDropMetres ? std::optional(ramp)
                                                                    : std::nullopt;
}

/// A cliff's lip and foot are where the ground has fallen by a tenth, and by nine tenths.
std::optional<Cliff> cliffInGround(const Course& course, const std::vector<double>& levels,
                                   Cliff ramp, const HeightAt& heightAt) {
    constexpr int steps = 64;
    const double start = course.stations[ramp.first].along;
    const double step = (course.stations[ramp.last].along - start) / steps;
    std::vector<double> heights;
    for (int number = 0; number <= steps; ++number) {
        heights.push_back(
            heightAt(sectionAlong(course, levels, start + number * step).first.at(0.5)));
    }
    const double fall = heights.front() - heights.back();
    if (!(fall > 0.7 * (levels[ramp.first] - levels[ramp.last]))) {
        return std::nullopt;
    }
    const auto placeOf = [&](double fraction) {
        const auto below = std::ranges::find_if(
            heights, [&](double height) { return height < heights.front() - fraction * fall; });
        return start + step * (static_cast<double>(below - heights.begin()) - 0.5);
    };
    const Cliff cliff{ramp.first, ramp.last, placeOf(0.1), placeOf(0.9)};
    return 0.8 * fall > steepSlope * (cliff.foot - cliff.lip) ? std::optional(cliff) : std::nullopt;
}

std::optional<Ledge> ledgeOf(const Course& course, const std::vector<double>& levels, Cliff ramp) {
    const auto stations =
        std::span(course.stations).subspan(ramp.first, ramp.last - ramp.first + 1);
    if (std::ranges::any_of(stations, &Station::crowded) ||
        ramp.foot - ramp.lip >
            longestLedgeFraction * (stations.back().along - stations.front().along)) {
        return std::nullopt;
    }
    Ledge ledge{.top = levels[ramp.first], .bottom = levels[ramp.last]};
    for (const Station& station : stations) {
        ledge.bounds.add(station.left());
        ledge.bounds.add(station.right());
    }
    ledge.bounds = ledge.bounds.grown(stations.front().span() / 2);
    std::tie(ledge.lip, ledge.atLip) = sectionAlong(course, levels, ramp.lip);
    std::tie(ledge.foot, ledge.atFoot) =
        sectionAlong(course, levels, std::max(ramp.foot, ramp.lip + shortestLedgeMetres));
    return ledge.atLip > ledge.atFoot ? std::optional(ledge) : std::nullopt;
}

} // namespace

std::vector<Cliff> cliffsOf(const Course& course, const std::vector<double>& levels,
                            const HeightAt& heightAt) {
    std::vector<Cliff> cliffs;
    for (int interval = 0; interval < course.last(); ++interval) {
        const std::optional<Cliff> ramp = rampRound(interval, course, levels);
        if (ramp && (cliffs.empty() || cliffs.back().last <= ramp->first)) {
            if (const std::optional<Cliff> cliff = cliffInGround(course, levels, *ramp, heightAt)) {
                cliffs.push_back(*cliff);
            }
        }
    }
    return cliffs;
}

double Ledge::sharpened(Point point, double level) const {
    if (level <= bottom || level >= top || !bounds.contains(point)) {
        return level;
    }
    return mix(bottom, top, std::clamp((level - atFoot) / (atLip - atFoot), 0.0, 1.0));
}

std::vector<Ledge> ledgesOf(const Courses& courses, const CourseLevels& levels,
                            const std::vector<PlacedLevel>& pins, const HeightAt& heightAt) {
    std::vector<Ledge> ledges;
    for (int course = 0; course < std::ssize(courses); ++course) {
        std::vector<Cliff> cliffs = cliffsBetweenPins(course, pins);
        for (const Cliff& found : heightAt ? cliffsOf(courses[course], levels[course], heightAt)
                                           : std::vector<Cliff>()) {
            if (std::ranges::none_of(cliffs, [&](const Cliff& other) {
                    return other.first < found.last && found.first < other.last;
                })) {
                cliffs.push_back(found);
            }
        }
        for (const Cliff& cliff : cliffs) {
            if (const auto ledge = ledgeOf(courses[course], levels[course], cliff)) {
                ledges.push_back(*ledge);
            }
        }
    }
    return ledges;
}

std::pair<Segment, double> sectionAlong(const Course& course, const std::vector<double>& levels,
                                        double along) {
    const auto after = std::ranges::lower_bound(
        course.stations.begin() + 1, course.stations.end() - 1, along, {}, &Station::along);
    const Station& before = *(after - 1);
    const double fraction =
        std::clamp((along - before.along) / std::max(after->along - before.along, 1e-9), 0.0, 1.0);
    const auto number = after - course.stations.begin();
    return {{mix(before.left(), after->left(), fraction),
             mix(before.right(), after->right(), fraction)},
            mix(levels[number - 1], levels[number], fraction)};
}

} // namespace thalweg
