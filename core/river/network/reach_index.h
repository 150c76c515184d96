#pragma once

#include "geometry/box_index.h"
#include "network/river_network.h"

namespace thalweg {

struct ReachSegment {
    int reach = 0;
    int index = 0;
    Segment segment;
};

/// Finds the segments of reaches by position. The reaches must outlive it, unchanged.
class ReachIndex {
public:
    explicit ReachIndex(const std::vector<Reach>& reaches);

    /// Returns the segments in order of reach, and then along each reach.
    std::vector<ReachSegment> touching(const Box& box) const;

private:
    const std::vector<Reach>& reaches_;
    std::vector<std::pair<int, int>> runs_; ///< Reach and first segment.
    BoxIndex boxes_;
};

/// Returns each reach's nearest segment to a point (the first, in a tie), in order of reach.
std::vector<ReachSegment> nearestOfEachReach(std::vector<ReachSegment> segments, Point point);

} // namespace thalweg
