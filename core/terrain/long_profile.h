#pragma once

#include "terrain/ledges.h"

namespace thalweg {

/// The ground's height at one place along a river.
struct ProfileSample {
    double along = 0;
    double height = 0;    ///< Not-a-number where it is unknown.
    double smoothing = 0; ///< Metres each way over which noise is to be averaged out.
    bool isFixed = false; ///< On a lake.
};

/// Goes straight across holes, and level beyond the last known height. False if there is none.
bool fillHoles(std::vector<ProfileSample>& samples);

/// It is given a height for each sample.
using CliffFinder = std::function<std::vector<Cliff>(const std::vector<double>&)>;

/// The profile that never rises and is nearest to the samples, and is smooth but at any cliffs.
/// Empty if none is known.
std::vector<double> fallingProfile(std::vector<ProfileSample> samples,
                                   const CliffFinder& findCliffs = {});

} // namespace thalweg
