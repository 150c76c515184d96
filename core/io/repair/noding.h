#pragma once

#include "base/problem.h"
#include "network/river_network.h"
#include "repair/direction.h"

namespace thalweg {

struct NodingSettings {
    /// The longest gap that is closed, and the longest overshoot that is cut off, in metres.
    double tolerance = 10;
    /// If lines are known to be drawn downstream, a source is not taken for a mouth that falls
    /// short.
    bool drawnDownstream = false;
    HeightAt heightAt; ///< It is empty if there is no terrain.
    Declarations declarations;
};

/// Returns 10 m, or more for a map so coarse that its vertices are far apart.
double usualTolerance(const std::vector<Reach>& reaches);

/// Makes lines into reaches that meet exactly at their ends: drops duplicates, splits a line where
/// another ends on it, trims overshoots and closes gaps. Each repair is added to `problems`.
void nodeLines(std::vector<Reach>& reaches, const NodingSettings& settings, Problems& problems);

/// Does only the splitting of `nodeLines`, for lines that were made to end on others.
void splitAtLineEnds(std::vector<Reach>& reaches);

} // namespace thalweg
