#include "level/drops.h"

namespace thalweg {
namespace {

constexpr double longestDropMetres = 40;

/// Returns the steepest part of a run of stations that are all on a steep slope.
Cliff steepestPartOf(const Course& course, const std::vector<double>& levels, int first, int last) {
    int top = first;
    int bottom = first;
    for (int from = first, to = first; from < last; ++from) {
        to = std::max(to, from + 1);
        while (to < last &&
               course.stations[to + 1].along - course.stations[from].along <= longestDropMetres) {
            ++to;
        }
        if (levels[from] - levels[to] > levels[top] - levels[bottom]) {
            top = from;
            bottom = to;
        }
    }
    return {top, bottom, course.stations[top].along, course.stations[bottom].along};
}

Drop dropOf(const Course& course, const std::vector<double>& levels, const Cliff& cliff,
            double height) {
    const Station& top = course.stations[cliff.first];
    const Station& bottom = course.stations[cliff.last];
    // The line leaves room for the drawdown above the lip, and for the water to calm below.
    const double above = std::clamp(0.7 * top.width, 3.0, 15.0);
    const double below = std::clamp(std::max(1.8 * height, bottom.width), 6.0, 30.0);
    const auto centreAt = [&](double along) {
        // A domain's end must have water all across it, so it keeps clear of the river's end.
        const double margin = std::min(top.width, course.stations.back().along / 4);
        return sectionAlong(course, levels,
                            std::clamp(along, margin, course.stations.back().along - margin))
            .first.at(0.5);
    };
    return {centreAt(cliff.lip),
            centreAt(cliff.foot),
            height,
            bottom.reach,
            {centreAt(cliff.lip - above), centreAt(cliff.foot + below)}};
}

void addSlopes(const Course& course, const std::vector<double>& heights, const WaterLevels& levels,
               std::vector<Drop>& drops) {
    const auto isSteep = [&](int interval) {
        return interval < course.last() &&
               heights[interval] - heights[interval + 1] >
                   steepSlope * course.interval(interval).length() &&
               levels.ledgesTouching(boxAround(course.interval(interval).at(0.5), 0)).empty();
    };
    for (int first = 0; first < course.last(); ++first) {
        int last = first;
        while (isSteep(last)) {
            ++last;
        }
        if (heights[first] - heights[last] > leastDropMetres) {
            const Cliff part = steepestPartOf(course, heights, first, last);
            drops.push_back(
                dropOf(course, heights, part, heights[part.first] - heights[part.last]));
        }
        first = last;
    }
}

} // namespace

std::vector<Drop> findDrops(const BankLayout& layout, const WaterLevels& levels) {
    std::vector<Drop> drops;
    for (std::size_t number = 0; number < layout.courses.size(); ++number) {
        addSlopes(layout.courses[number], levels.ofStations[number], levels, drops);
    }
    for (const Ledge& ledge : levels.ledges) {
        const Point lip = ledge.lip.at(0.5);
        const auto place = layout.nearestInterval(lip, ledge.lip.length());
        if (place && ledge.top - ledge.bottom > leastDropMetres) {
            const Course& course = layout.courses[place->course];
            const double along = course.stations[place->station].along +
                                 distance(course.stations[place->station].section().at(0.5), lip);
            const Cliff cliff{place->station, place->station + 1, along,
                              along + distance(lip, ledge.foot.at(0.5))};
            drops.push_back(
                dropOf(course, levels.ofStations[place->course], cliff, ledge.top - ledge.bottom));
        }
    }
    std::ranges::stable_sort(drops, std::greater(), &Drop::height);
    return drops;
}

} // namespace thalweg
