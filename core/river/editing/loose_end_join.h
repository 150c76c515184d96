#pragma once

#include "editing/hand_edit.h"

namespace thalweg {

/// Returns the edit that extends the loose end at a point to the river that it points at. Throws if
/// there is no such end.
HandEdit joinOfLooseEnd(const RiverNetwork& network, Point end);

} // namespace thalweg
