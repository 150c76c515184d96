#include "level/level_pins.h"

#include <algorithm>
#include <fmt/format.h>

namespace thalweg {
namespace {

constexpr double fadeWidths = 12;
/// A larger shift fades over a longer way, so that it adds no more than about this slope.
constexpr double fadeSlope = 0.02;

struct Shift {
    double along = 0;
    double metres = 0;
    double fade = 0;
};

/// Each shift fades out by the next pin at the latest, so that every pin is met exactly.
double shiftAt(const std::vector<Shift>& shifts, double along) {
    double sum = 0;
    for (std::size_t index = 0; index < shifts.size(); ++index) {
        const Shift& shift = shifts[index];
        const std::size_t next = along > shift.along ? index + 1 : index - 1;
        const double room =
            next < shifts.size() ? std::abs(shifts[next].along - shift.along) : infinity;
        const double fade = std::max(std::min(shift.fade, room), 1e-9);
        sum += shift.metres * smootherStep(1 - std::abs(along - shift.along) / fade);
    }
    return sum;
}

void partSteepPairs(const BankLayout& layout, std::vector<PlacedLevel>& pins) {
    for (std::size_t index = 1; index < pins.size(); ++index) {
        PlacedLevel& upper = pins[index - 1];
        PlacedLevel& lower = pins[index];
        if (isSteepPair(upper, lower)) {
            const std::vector<Station>& stations = layout.courses[upper.place.course].stations;
            upper.place.station -= stations[upper.place.station].along > upper.along ? 1 : 0;
            lower.place.station += stations[lower.place.station].along < lower.along ? 1 : 0;
        }
    }
    std::ranges::stable_sort(pins, {}, [](const PlacedLevel& each) {
        return std::pair(each.place.course, each.place.station);
    });
}

} // namespace

bool isSteepPair(const PlacedLevel& upper, const PlacedLevel& lower) {
    return upper.place.course == lower.place.course &&
           upper.pin.value - lower.pin.value > steepSlope * (lower.along - upper.along);
}

std::vector<PlacedLevel> placeLevelPins(const BankLayout& layout, const std::vector<FlowPin>& pins,
                                        Problems& problems) {
    std::vector<PlacedLevel> placed;
    for (const FlowPin& pin : pins) {
        if (pin.kind != PinKind::Level) {
            continue;
        }
        if (auto place = layout.nearestInterval(pin.position, pinRange(0))) {
            const Segment interval = layout.courses[place->course].interval(place->station);
            const double fraction = interval.nearestFraction(pin.position);
            const double along =
                mix(layout.station(place->course, place->station).along,
                    layout.station(place->course, place->station + 1).along, fraction);
            place->station += fraction < 0.5 ? 0 : 1;
            if (interval.distanceTo(pin.position) <
                pinRange(layout.station(place->course, place->station).span())) {
                placed.push_back({pin, *place, along});
                continue;
            }
        }
        problems.push_back(
            {"stray-annotation",
             describe(pin) + " is not near any river, and is ignored. Move it onto one.",
             pin.position});
    }
    std::ranges::stable_sort(placed, {}, [](const PlacedLevel& each) {
        return std::pair(each.place.course, each.along);
    });
    partSteepPairs(layout, placed);
    return placed;
}

void bendTowardsPins(const Courses& courses, const std::vector<PlacedLevel>& pins,
                     CourseLevels& levels) {
    for (auto next = pins.begin(); next != pins.end();) {
        const int course = next->place.course;
        const std::vector<Station>& stations = courses[course].stations;
        std::vector<Shift> shifts;
        for (; next != pins.end() && next->place.course == course; ++next) {
            const Station& station = stations[next->place.station];
            const double metres = next->pin.value - levels[course][next->place.station];
            if (shifts.empty() || shifts.back().along < station.along) {
                shifts.push_back(
                    {station.along, metres,
                     std::max(fadeWidths * station.width, std::abs(metres) / fadeSlope)});
            }
        }
        for (std::size_t index = 0; index < stations.size(); ++index) {
            levels[course][index] += shiftAt(shifts, stations[index].along);
        }
    }
}

void reportUnmetPins(const std::vector<PlacedLevel>& pins, const CourseLevels& levels,
                     Problems& problems) {
    constexpr double toleranceMetres = 0.02;
    for (const auto& [pin, place, along] : pins) {
        const double level = levels[place.course][place.station];
        if (std::abs(level - pin.value) > toleranceMetres) {
            problems.push_back(
                {"conflicting-annotation",
                 fmt::format("{} comes out as {:.2f} m, since water never rises downstream and is "
                             "level at a junction. Check the other pins.",
                             describe(pin), level),
                 pin.position});
        }
    }
}

} // namespace thalweg
