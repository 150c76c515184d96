#pragma once

#include "repair/axis_lines.h"

namespace thalweg {

/// Makes each area valid, or drops it if it has no inside.
void mendAreas(std::vector<WaterArea>& areas, Problems& problems);

/// Settles which areas are rivers and which lakes, and makes the centre lines agree with them: see
/// `bringStraysIn` and `axisLines`. A line within `tolerance` metres of a shore reaches it. The
/// `openings` are moved onto the lines that now end there.
void fitLinesToAreas(std::vector<Reach>& reaches, std::vector<WaterArea>& areas, double tolerance,
                     Openings& openings, Problems& problems);

} // namespace thalweg
