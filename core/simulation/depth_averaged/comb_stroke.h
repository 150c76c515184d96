#pragma once

#include "base/hash.h"
#include "depth_averaged/stream_function_delta.h"

namespace thalweg {

enum class CombMode {
    Steer, ///< Along the stroke.
    Faster,
    Slower,
    Calm,
    Clockwise, ///< A whirlpool round the stroke.
    Anticlockwise,
};

/// One stroke of the flow comb, or a single touch.
struct CombStroke {
    CombMode mode = CombMode::Steer;
    Polyline points;
    double radius = 1;
    double strength = 0.5; ///< From 0 to 1.

    /// The water that it moves returns within this many metres of it.
    double range() const { return 4 * radius; }
    /// Returns the `GridSample::freedom` at a point. Water under the brush keeps what is painted.
    double freedomAt(Point point, double depth) const;
    Key key() const { return hashOf(mode, points, radius, strength); }

    friend bool operator==(const CombStroke&, const CombStroke&) = default;
};

/// Returns the change that is nearest to what a stroke paints and still conserves water.
StreamFunctionDelta streamDeltaOf(const CombStroke& stroke,
                                  const std::shared_ptr<const MacGrid>& macGrid);

} // namespace thalweg
