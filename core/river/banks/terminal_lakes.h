#pragma once

#include "banks/layout.h"

namespace thalweg {

/// Sets the outlet of each course that stops in a lake, short of its far shore.
void markTerminalLakes(const Hydraulics& hydraulics, Courses& courses);

/// The mapped water of a cell that is nearest to a point. The cell must have some.
const Polygon& lakeAt(const Cell& cell, Point point);

/// Returns the lakes of a cell that lose a course's water through their surface.
std::vector<const Polygon*> terminalLakesOf(const BankLayout& layout, const Cell& cell);

} // namespace thalweg
