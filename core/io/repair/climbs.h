#pragma once

#include "base/height_at.h"
#include "base/problem.h"
#include "network/river_network.h"

namespace thalweg {

/// Reverses the ends of rivers that plainly run uphill, whatever their file says: a source that
/// lies far below its junction, and a mouth that lies far above the floor of a closed basin. A rise
/// between two junctions is left alone, since that is what a dam or an embankment looks like.
void reverseClimbs(std::vector<Reach>& reaches, const HeightAt& heightAt, Problems& problems);

} // namespace thalweg
