#pragma once

#include "base/hash.h"
#include "base/point.h"

namespace thalweg {

/// A rock that lies on the bed or the bank, and is not cut out of the water.
struct Boulder {
    Point position;
    Point axis;
    float radius = 0;    ///< Half its length.
    float slimness = 1;  ///< Its width over its length.
    float thickness = 0; ///< Half its height.
    float top = 0;   ///< The metres by which it stands over the water, or over the ground on land.
    float depth = 0; ///< That of the water round it. It is 0 on land.
    float offshore = 0; ///< The metres to the edge of its cell's water, which are negative on land.
};

struct Boulders {
    std::vector<Boulder> all;

    std::size_t bytes() const { return sizeof(Boulders) + all.size() * sizeof(Boulder); }
};

} // namespace thalweg
