#pragma once

#include "flow/velocity.h"

namespace thalweg {

/// The flow may be turned this far from an obstacle, which keeps it off a nearby bank too.
inline constexpr int steeringPixels = 5;

/// Turns the pixels beside obstacles and bars whose water heads into them, so that it runs along
/// them at the same speed. The true flow turns within a fraction of a pixel, and whatever drifts by
/// its samples would run aground. The outermost `steeringPixels` of the window are read but left as
/// they are.
void steerRoundObstacles(const std::vector<Ring>& obstacles, const Window& window,
                         FlowRasters& rasters);

/// Turns the outermost wet pixels, where they run nearly along the shore, so that they lead past
/// it. A natural channel crowds its streamlines within a pixel of a deep bank. The window's rim is
/// as above.
void steerAlongBanks(FlowRasters& rasters);

} // namespace thalweg
