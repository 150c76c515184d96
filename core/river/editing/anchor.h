#pragma once

#include "network/river_network.h"

#include <set>

namespace thalweg {

/// A place on a reach, described so that it can be found again after the reach has been imported
/// anew with other points, another id or the opposite direction.
struct Anchor {
    int reach = 0; ///< The id that the reach had.
    Point point;
    Point heading;
    double along = 0; ///< May lie beyond an end, and `point` is then that end.
    double length = 0;
};

Anchor anchorAt(const Reach& reach, double along);
Anchor anchorNear(const Reach& reach, Point point);
Anchor anchorOf(const Reach& reach);

/// Anchors a point to the nearest reach, and throws if none is within `anchorRangeMetres`.
Anchor anchorNearest(const RiverNetwork& network, Point point);

struct ReachPlace {
    int reach = 0; ///< The reach's index in the network.
    double along = 0;
    bool isReversed = false; ///< The reach runs against the anchor's heading.
};

/// A line that has moved further than this is taken to be a different river.
inline constexpr double anchorRangeMetres = 30;

/// Finds an anchor's place, and throws if no reach runs that way nearby. An anchor at an end finds
/// an end, if one is near.
ReachPlace locate(const RiverNetwork& network, const Anchor& anchor);

/// Locates an anchor for an edit of a whole reach, which must be about as long as it was.
ReachPlace locateWhole(const RiverNetwork& network, const Anchor& anchor);

/// Returns the indices of the reaches that `locateWhole` finds.
std::set<int> locateAllWhole(const RiverNetwork& network, const std::vector<Anchor>& anchors);

} // namespace thalweg
