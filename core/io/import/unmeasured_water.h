#pragma once

// Sizes for water that the files give no discharge, from the rivers that they do know. The reaches
// must be repaired, and still have their lines' numbers as ids.

#include "base/problem.h"
#include "repair/declarations.h"

namespace thalweg {

/// A branch that is declared to be the lesser way out of a fork often has the whole river's
/// drainage area and order. It becomes a channel for a tenth of the water.
void sizeMinorBranches(std::vector<Reach>& reaches, const Declarations& declarations);

/// A width alone makes a broad, slow backwater the greatest river on the map. So an area with no
/// line is taken to run as full as the known rivers do for their widths, and to carry no more than
/// the largest of them.
void sizeBareAreas(std::vector<Reach>& reaches, Problems& problems);

} // namespace thalweg
