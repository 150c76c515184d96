#pragma once

#include "level/water_level.h"

namespace thalweg {

/// A steep stretch of a river's long profile.
struct Drop {
    Point lip;
    Point foot;
    double height = 0;
    int reach = 0; ///< The reach's index in the network.
    /// This line runs from calm water above the drop to calm water below: a simulation's axis.
    Segment line;
};

/// Finds where water falls by over 1.5 m at more than 1 in 6, the highest drop first. Only the
/// steepest 40 m of a long slope count.
std::vector<Drop> findDrops(const BankLayout& layout, const WaterLevels& levels);

} // namespace thalweg
