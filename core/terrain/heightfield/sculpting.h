#pragma once

#include "base/height_at.h"
#include "heightfield/height_layer.h"

namespace thalweg {

enum class SculptMode { Raise, Lower, Flatten, Smooth };

/// One touch of the terrain brush.
struct SculptDab {
    SculptMode mode = SculptMode::Raise;
    Point centre;
    double radius = 1;
    /// At the brush's middle, the metres to raise or lower, or the fraction to flatten or smooth.
    double strength = 0;
    double flatHeight = 0;
};

/// `groundAt` gives the ground under the layer. Throws if the brush is too large for
/// the layer's spacing.
HeightLayer sculpted(HeightLayer layer, const SculptDab& dab, const HeightAt& groundAt);

/// The largest radius, in points of the lattice.
inline constexpr double widestBrushSpacings = 150;

} // namespace thalweg
