#pragma once

#include "base/height_at.h"
#include "base/point.h"

#include <array>

namespace thalweg {

/// Moves a line sideways, by up to `range` metres, onto the lowest ground that it can follow
/// smoothly. The result has a point about every `step` metres. `keepsEnds` is for its first point
/// and its last.
Polyline alongValleyFloor(const Polyline& line, const HeightAt& heightAt, double range, double step,
                          std::array<bool, 2> keepsEnds);

} // namespace thalweg
