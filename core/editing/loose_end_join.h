#pragma once

#include "editing/hand_edit.h"

namespace thalweg {

/// The edit that takes the loose end at a point on to the river that it points at. Throws if there
/// is no such end.
HandEdit joinOfLooseEnd(const RiverNetwork& network, Point end);

} // namespace thalweg
