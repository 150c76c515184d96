#pragma once

#include "values/water_source.h"

namespace thalweg {

/// A waterfall's frames, eased at the sides of its box into the river's own level, depth, current
/// and foam, so that the two meet with no seam.
class JoinedFall {
public:
    /// The fall must have frames.
    JoinedFall(std::shared_ptr<const Waterfall> fall, const WaterSource& source);

    const Waterfall& fall() const { return *fall_; }
    Key key() const { return key_; }
    Isosurface frame(int number) const;
    /// The fractions of the look's waters but the first, over its box: columns run downstream, and
    /// rows to the left.
    std::array<Raster, 3> looks() const;

private:
    /// The metres from a point in the box's axes to the nearest place where water crosses its
    /// sides.
    double withinOpenings(Point own) const;

    std::shared_ptr<const Waterfall> fall_;
    Window window_;
    /// The river's level, depth, foam, and m/s east and north. They are carried on over the land.
    std::vector<std::array<float, 5>> river_;
    std::vector<Segment> openings_; ///< These are in the box's axes.
    std::array<Raster, 3> looks_;   ///< These are carried on over the land too.
    Key key_ = 0;
};

/// Returns those of the water's falls that have frames.
std::vector<std::shared_ptr<const JoinedFall>> joinedFallsOf(const WaterSource& source);

} // namespace thalweg
