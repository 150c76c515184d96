#pragma once

#include "banks/channel_design.h"
#include "network/river_network.h"
#include "obstacles/obstacle.h"

namespace thalweg {

struct Changes {
    std::vector<int> reaches; ///< Their positions, which are the same in both networks.
    std::vector<Box> places;
};

/// Where lines, banks and shores have moved. Nothing, if reaches were added, removed or resized,
/// which may change the discharge anywhere.
std::optional<Changes> changesBetween(const RiverNetwork& before, const RiverNetwork& after);

/// Where obstacles have come, gone or changed.
std::vector<Box> changesBetween(const ObstacleSet& before, const ObstacleSet& after);

/// Where dabs have come or gone. Nothing, if the designs differ everywhere. Either may be null.
std::optional<std::vector<Box>> changesBetween(const ChannelDesign* before,
                                               const ChannelDesign* after);

} // namespace thalweg
