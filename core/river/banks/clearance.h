#pragma once

#include "banks/contacts.h"

namespace thalweg {

/// Settles every contact. Ribbons that meet at a junction, a crossing or the shore of mapped water
/// merge, and their stations are marked crowded. All others draw their banks back to leave a strip
/// of land, so that a river takes no short cut through a meander's neck or into a passing ditch.
///
/// Returns, for each course, the contacts at which it merges.
std::vector<std::vector<Contact>> keepClearances(Courses& courses, const MappedWater& water,
                                                 const std::stop_token& stop);

} // namespace thalweg
