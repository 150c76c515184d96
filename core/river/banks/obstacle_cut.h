#pragma once

#include "geometry/segment_index.h"
#include "obstacles/obstacle.h"

namespace thalweg {

/// Takes obstacles out of some water, with the slits between them and the pockets that they cut
/// off. `sections` are edges of the water that must stay.
class ObstacleCut {
public:
    ObstacleCut(const std::vector<Polygon>& water, const Obstacles& obstacles,
                const std::vector<Segment>& sections);

    const std::vector<Polygon>& rest() const { return rest_; }
    /// Whether an edge of `rest()`, or a part of one, lies on an obstacle.
    bool isOnObstacle(const Segment& edge) const;

private:
    std::vector<Polygon> rest_;
    SegmentIndex shores_;
};

} // namespace thalweg
