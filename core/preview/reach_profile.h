#pragma once

#include "preview/world.h"

namespace thalweg {

struct ProfilePoint {
    double along = 0; ///< Metres from the start of the reach; negative above it.
    Point position;
    double level = 0;
    double bed = 0;    ///< The mean over the cross-section.
    double ground = 0; ///< Before carving; not-a-number where it is unknown.
    double discharge = 0;
    double critical = 0; ///< The level that critical flow would have. Water under it is rapid.
};

/// One that has no waterfall yet.
struct ProfileDrop {
    double along = 0; ///< Of its lip, as is the level.
    double level = 0;
    double height = 0;
    Segment line;
};

struct ReachProfile {
    double length = 0;
    std::vector<ProfilePoint> points; ///< They go on a little way above and below the reach.
    std::vector<ProfileDrop> drops;
    std::vector<Point> jumps; ///< Metres along, and the level just below each hydraulic jump.
};

/// Empty for a culvert, or an id that the world does not have. It reads the DEM.
ReachProfile profileOfReach(const World& world, const Reach& reach);

} // namespace thalweg
