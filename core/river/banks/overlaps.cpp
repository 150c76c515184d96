#include "banks/overlaps.h"

#include "banks/landmarks.h"

namespace thalweg {
namespace {

constexpr double overlapLandmarkWidths = 14;
/// At least this many intervals lie between two overlaps.
constexpr int leastBodyIntervals = 2;

std::vector<bool> plainStations(const Course& course, double marginWidths) {
    const std::vector<Station>& stations = course.stations;
    std::vector<bool> plain(stations.size(), true);
    for (const int step : {1, -1}) {
        double lastCrowded = 0;
        for (int index = step > 0 ? 0 : course.last(); index >= 0 && index <= course.last();
             index += step) {
            const Station& station = stations[index];
            if (station.crowded || station.area >= 0) {
                lastCrowded = station.along;
            }
            if (std::abs(station.along - lastCrowded) < marginWidths * station.width) {
                plain[index] = false;
            }
        }
    }
    return plain;
}

void addOverlapsOfRun(const Course& course, Span run, std::vector<Span>& overlaps) {
    while (run.first < run.last && !course.stations[run.first].canEndCell()) {
        ++run.first;
    }
    while (run.first < run.last && !course.stations[run.last].canEndCell()) {
        --run.last;
    }
    const Span opening{run.course, run.first, overlapEnd(course, run.first, 1)};
    const Span closing{run.course, overlapEnd(course, run.last, -1), run.last};
    if (opening.last > run.last) {
        return;
    }
    overlaps.push_back(opening);
    for (int first = opening.last; first < closing.first; ++first) {
        if (first >= overlaps.back().last + leastBodyIntervals &&
            isLandmarkStation(course, first, overlapLandmarkWidths)) {
            const int last = overlapEnd(course, first, 1);
            if (last + leastBodyIntervals <= closing.first) {
                overlaps.push_back({run.course, first, last});
            }
        }
    }
    if (closing.first >= overlaps.back().last + leastBodyIntervals) {
        overlaps.push_back(closing);
    }
}

} // namespace

int overlapEnd(const Course& course, int station, int step) {
    const Station& start = course.stations[station];
    int end = station + 2 * step;
    while (end >= 0 && end <= course.last() &&
           (std::abs(course.stations[end].along - start.along) < overlapWidths * start.span() ||
            !course.stations[end].canEndCell())) {
        end += step;
    }
    return end;
}

bool isLandmarkStation(const Course& course, int station, double rangeWidths) {
    // Water among rocks is costly, so it is cut more often.
    constexpr double fineRangeWidths = 5;
    const Station& own = course.stations[station];
    const double widths = own.hasFineSection ? fineRangeWidths : rangeWidths;
    return own.canEndCell() &&
           isLandmark(
               station, course.last() + 1, widths * own.span(),
               [&](int index) {
                   const Station& rival = course.stations[index];
                   return own.hasFineSection && !rival.hasFineSection ? own.centre : rival.centre;
               },
               [&](int index) { return course.stations[index].along; });
}

std::vector<Span> ribbonOverlaps(const Course& course, int number, double marginWidths) {
    const std::vector<bool> plain = plainStations(course, marginWidths);
    std::vector<Span> overlaps;
    for (int first = 0; first <= course.last(); ++first) {
        int end = first;
        while (end <= course.last() && plain[end]) {
            ++end;
        }
        if (end > first) {
            addOverlapsOfRun(course, {number, first, end - 1}, overlaps);
            first = end;
        }
    }
    return overlaps;
}

} // namespace thalweg
