#pragma once

#include "level/level_fitting.h"

namespace thalweg {

// The editor offers a cure for each of these kinds of problem.
inline constexpr const char* offValleyKind = "off-valley";
inline constexpr const char* farFromGroundKind = "far-from-ground";
inline constexpr const char* belowSeaLevelKind = "below-sea-level";
inline constexpr const char* emptyDamKind = "empty-dam";
inline constexpr const char* needsHydraulicsKind = "needs-hydraulics";

void reportOffTerrain(const RiverNetwork& network, const Courses& courses, FittedLevels& fitted);

void reportFarFromGround(const RiverNetwork& network, const Courses& courses, double pixelSize,
                         FittedLevels& fitted);

/// Reports each reach that runs along the side of its valley, with far lower ground beside it.
void reportOffValley(const RiverNetwork& network, const Courses& courses, const Ground& ground,
                     FittedLevels& fitted);

/// Reports each river that goes on below the height 0 to an outlet that is in no sea or lake.
void reportBelowSeaLevel(const Hydraulics& hydraulics, const Courses& courses,
                         FittedLevels& fitted);

/// Reports the first structure or surveyed bed, as neither acts without a steady profile.
void reportNeedOfHydraulics(const Courses& courses, Problems& problems);

/// How far to each side of a river this wide its valley's floor is looked for, in metres.
double valleyRange(double width, double pixelSize);

} // namespace thalweg
