#pragma once

#include "network/hydraulics.h"

namespace thalweg {

/// Notes each loose end that points at a river nearby. It also notes where hand edits have left
/// water with nowhere to go: flows that meet head on, a river that stops just short of another, and
/// one that stops in the middle of mapped water.
void reportDeadEnds(Hydraulics& hydraulics);

} // namespace thalweg
