#pragma once

#include "values/water_source.h"

namespace thalweg {

/// A strip of weave along one stretch of bank.
struct Revetment {
    /// One upright line of the strip.
    struct Post {
        Point position;   ///< It lies on the shore.
        Point offshore;   ///< A unit vector towards the water.
        double level = 0; ///< That of the water.
        double along = 0; ///< The metres from the strip's start.
    };
    /// A place in a post's cross-section.
    struct Rail {
        double offshore = 0; ///< The metres from the shore.
        double height = 0;   ///< The metres over the water.
        double up = 0;       ///< The metres of weave below it.
    };

    /// The face of the weave starts under water, leans back a little, and folds over the bank's
    /// top.
    std::array<Rail, 4> rails() const;

    struct Corner {
        Point position;
        double height = 0;
        Point stitches; ///< These count along the strip, and up it.
        Point outwards; ///< This and `upwards` are its normal.
        double upwards = 0;
    };
    Corner cornerAt(const Post& post, std::size_t rail) const;

    std::shared_ptr<const Wattle> wattle;
    std::vector<Post> posts; ///< The water lies to their left.
};

/// The water must have levels, or there are none.
std::vector<Revetment> revetmentsOf(const Water& water, Caches& caches);

} // namespace thalweg
