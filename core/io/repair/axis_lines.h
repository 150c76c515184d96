#pragma once

#include "base/problem.h"
#include "repair/sheet.h"

namespace thalweg {

/// Places where water is known to enter or leave the mapped areas.
struct Openings {
    std::vector<Point> inlets;
    std::vector<Point> outlets;
};

/// The end of a line that stops in a sheet or at its shore, with nothing beyond.
struct LooseEnd {
    Point position;
    int reach = -1;       ///< -1 for an opening that the user named.
    bool flowsIn = false; ///< Into the sheet, if the line is drawn downstream.
};

/// Returns new centre lines along a sheet's medial axis: between its loose ends and the lines in
/// it, and in a river out to the polygon's ends. They have an id of 0, and end on other lines
/// without splitting them. Ends whose direction follows from the user's are added to `openings`.
std::vector<Reach> axisLines(const std::vector<Reach>& reaches, const Sheet& sheet,
                             std::vector<LooseEnd> ends, Openings& openings, Problems& problems);

} // namespace thalweg
