#pragma once

#include "level/ledges.h"

namespace thalweg {

/// The ground's height at one place along a river.
struct ProfileSample {
    double along = 0;
    double height = 0;    ///< Not-a-number where it is unknown.
    double smoothing = 0; ///< Metres each way over which noise is to be averaged out.
    bool isFixed = false; ///< The sample is on a lake.
};

/// Interpolates across holes, and holds the end heights beyond. Returns false if none is known.
bool fillHoles(std::vector<ProfileSample>& samples);

/// Finds the cliffs in a profile, given a height for each sample.
using CliffFinder = std::function<std::vector<Cliff>(const std::vector<double>&)>;

/// Returns the profile nearest to the samples that never rises and is smooth except at cliffs. It
/// is empty if no height is known.
std::vector<double> fallingProfile(std::vector<ProfileSample> samples,
                                   const CliffFinder& findCliffs = {});

} // namespace thalweg
