#pragma once

#include "banks/layout.h"

namespace thalweg {

struct PlacedLevel {
    FlowPin pin;
    StationRef place;
    double along = 0; ///< The pin's own distance from the start of the course, in metres.
};

/// Water that falls faster than this may be a waterfall.
inline constexpr double steepSlope = 1.0 / 6;

bool isSteepPair(const PlacedLevel& upper, const PlacedLevel& lower);

/// For each course, the level at each station.
using CourseLevels = std::vector<std::vector<double>>;

/// Places level pins at their nearest stations, in order along each course. Two pins with a steep
/// fall between them go to the stations just outside that fall.
std::vector<PlacedLevel> placeLevelPins(const BankLayout& layout, const std::vector<FlowPin>& pins,
                                        Problems& problems);

/// Shifts the levels so that they pass through the pins. The shift changes smoothly from one pin to
/// the next, and dies away far from any.
void bendTowardsPins(const Courses& courses, const std::vector<PlacedLevel>& pins,
                     CourseLevels& levels);

/// A change of level at one place on a course, which dies away to either side.
struct LevelShift {
    double along = 0;
    double metres = 0;
    double width = 0; ///< That of the river there.
};

/// Sums shifts that are in order along their course. Each is met exactly.
void applyShifts(const Course& course, const std::vector<LevelShift>& shifts,
                 std::vector<double>& levels);

/// Gives each pin the value that its station must have for the water to pass through the pin
/// itself, so that it does not matter where the stations fall.
std::vector<PlacedLevel> pinsAtStations(const Courses& courses, std::vector<PlacedLevel> pins,
                                        const CourseLevels& levels);

/// Returns the pins that the levels pass through, and reports the others. `atStations` has the same
/// pins, with the values that their stations should have.
std::vector<PlacedLevel> metPins(const std::vector<PlacedLevel>& pins,
                                 const std::vector<PlacedLevel>& atStations,
                                 const CourseLevels& levels, Problems& problems);

} // namespace thalweg
