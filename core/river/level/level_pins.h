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

void reportUnmetPins(const std::vector<PlacedLevel>& pins, const CourseLevels& levels,
                     Problems& problems);

} // namespace thalweg
