#pragma once

#include "flow/velocity.h"

namespace thalweg {

/// The flow may be turned this far from an obstacle, which keeps it off a nearby bank too.
inline constexpr int steeringPixels = 5;

/// Turns the pixels beside obstacles whose water heads into them, so that it runs along them at the
/// same speed. The true flow turns within a fraction of a pixel, and whatever drifts by its samples
/// would run aground. The outermost `steeringPixels` of the window are read but left as they are.
void steerRoundObstacles(const Obstacles& obstacles, const Window& window, FlowRasters& rasters);

} // namespace thalweg
