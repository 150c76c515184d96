#pragma once

#include "base/disjoint_sets.h"
#include "geometry/box_index.h"

namespace thalweg {

/// Groups the boxes that touch, directly or through others.
inline DisjointSets clustersOf(std::span<const Box> boxes) {
    const BoxIndex index(boxes);
    DisjointSets clusters(boxes.size());
    for (int box = 0; box < std::ssize(boxes); ++box) {
        for (const int other : index.touching(boxes[box])) {
            clusters.join(box, other);
        }
    }
    return clusters;
}

} // namespace thalweg
