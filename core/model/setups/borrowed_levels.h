#pragma once

#include "level/water_level.h"

namespace thalweg {

/// Gives other banks of some reaches the levels and the flows that those have in a solved layout.
/// `reaches` has the position in the solved network of each of theirs, or is empty if that is the
/// same.
WaterLevels borrowLevels(const BankLayout& solved, const WaterLevels& levels,
                         const BankLayout& other, const std::vector<int>& reaches = {});

} // namespace thalweg
