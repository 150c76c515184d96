#pragma once

#include "waves/crests.h"

namespace thalweg {

/// The waves of one or more nodes. Each has crests of its own, and their heights add up.
struct WaveTrains {
    std::vector<WaveSettings> all;

    /// How far from an obstacle the flow must be known, in radii.
    double rangeRadii() const {
        return std::ranges::max(all, {}, &WaveSettings::length).rangeRadii();
    }
    double greatestWidth() const { return std::ranges::max(all, {}, &WaveSettings::width).width; }
    Key key() const;

    /// All crests are drawn with one profile: the mean of theirs, weighted by amplitude.
    CrestProfile crestProfile() const;

    void trace(const NearFlow& flow, std::optional<double> seconds, Crests& crests) const;
};

} // namespace thalweg
