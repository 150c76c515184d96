#pragma once

#include "hydraulics/channel_section.h"
#include "level/level_fitting.h"

namespace thalweg {

/// The bed under one course, as the solver of its profile needs it.
struct ChannelBed {
    std::vector<ChannelSection> sections; ///< One for each station, at the present discharge.
    std::vector<double> slopes;           ///< The friction slope of uniform flow at each.
    std::vector<double> depths;           ///< The depth that each was shaped for.
    std::vector<double> sculpted;         ///< The mean height that the Terrain brush has added.
};

/// All that a course's bed is made from.
struct BedSources {
    const Hydraulics& hydraulics;
    const Course& course;
    const std::vector<int>& lakes; ///< The pool that each station is on, or -1.
    const WaterLevels& levels;
    const Ground& ground; ///< It has no sampler if there is no terrain.
    const ProfileSettings& settings;
    /// How far the Terrain brush has moved the fitted level at each station. It may be empty.
    std::span<const double> sculptedLevels;
};

/// The depth that a station has where nothing is known of the slope.
double depthWithoutSlope(const Hydraulics& hydraulics, const Station& station,
                         const ProfileSettings& settings);

/// Lays a carved bed one normal depth under the `reference` levels, which were fitted to the
/// ground, and builds the structures on it. A surveyed bed is read from the ground.
ChannelBed channelBedOf(const BedSources& sources, std::vector<double> reference);

} // namespace thalweg
