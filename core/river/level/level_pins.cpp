#include "level/level_pins.h"

#include "level/ledges.h"

#include <algorithm>
#include <fmt/format.h>

namespace thalweg {
namespace {

constexpr double fadeWidths = 12;
/// A larger shift fades over a longer way, so that it adds no more than about this slope.
constexpr double fadeSlope = 0.02;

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
        std::vector<LevelShift> shifts;
        for (; next != pins.end() && next->place.course == course; ++next) {
            const Station& station = stations[next->place.station];
            const double metres = next->pin.value - levels[course][next->place.station];
            if (shifts.empty() || shifts.back().along < station.along) {
                shifts.push_back({station.along, metres, station.width});
            }
        }
        applyShifts(courses[course], shifts, levels[course]);
    }
}

void applyShifts(const Course& course, const std::vector<LevelShift>& shifts,
                 std::vector<double>& levels) {
    const auto partOf = [](const LevelShift& shift, double along, double room) {
        const double fade = std::max(fadeWidths * shift.width, std::abs(shift.metres) / fadeSlope);
        return shift.metres * smootherStep(1 - std::abs(along - shift.along) /
                                                   std::max(std::min(fade, room), 1e-9));
    };
    auto next = shifts.begin();
    for (int index = 0; index <= course.last(); ++index) {
        const double along = course.stations[index].along;
        next = std::find_if(next, shifts.end(),
                            [&](const LevelShift& shift) { return shift.along > along; });
        const bool isBetween = next != shifts.begin() && next != shifts.end();
        const double room = isBetween ? next->along - next[-1].along : infinity;
        levels[index] += (next != shifts.begin() ? partOf(next[-1], along, room) : 0) +
                         (next != shifts.end() ? partOf(*next, along, room) : 0);
    }
}

std::vector<PlacedLevel> pinsAtStations(const Courses& courses, std::vector<PlacedLevel> pins,
                                        const CourseLevels& levels) {
    const std::vector<PlacedLevel> given = pins;
    for (std::size_t index = 0; index < pins.size(); ++index) {
        auto& [pin, place, along] = pins[index];
        const std::vector<double>& ofCourse = levels[place.course];
        if (!(index > 0 && isSteepPair(given[index - 1], given[index])) &&
            !(index + 1 < pins.size() && isSteepPair(given[index], given[index + 1]))) {
            pin.value += ofCourse[place.station] -
                         sectionAlong(courses[place.course], ofCourse, along).second;
        }
    }
    return pins;
}

std::vector<PlacedLevel> metPins(const std::vector<PlacedLevel>& pins,
                                 const std::vector<PlacedLevel>& atStations,
                                 const CourseLevels& levels, Problems& problems) {
    constexpr double toleranceMetres = 0.02;
    std::vector<PlacedLevel> met;
    for (std::size_t index = 0; index < pins.size(); ++index) {
        const auto& [pin, place, along] = pins[index];
        const double miss = levels[place.course][place.station] - atStations[index].pin.value;
        if (std::abs(miss) <= toleranceMetres) {
            met.push_back(pins[index]);
        } else {
            problems.push_back(
                {"conflicting-annotation",
                 fmt::format("{} comes out as {:.2f} m, since water never rises downstream and is "
                             "level at a junction. Check the other pins.",
                             describe(pin), pin.value + miss),
                 pin.position});
        }
    }
    return met;
}

} // namespace thalweg
