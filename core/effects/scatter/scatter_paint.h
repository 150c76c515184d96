#pragma once

#include "base/hash.h"
#include "geometry/box_index.h"
#include "scatter/river_spot.h"

#include <memory>

namespace thalweg {

/// One touch of a brush. A strength of 1 adds, and one of -1 takes away.
struct ScatterDab {
    Point position;
    double radius = 1;
    double strength = 1;

    Box bounds() const { return boxAround(position, radius); }
    friend bool operator==(const ScatterDab&, const ScatterDab&) = default;
};

/// Where a brush has added or removed what one node scatters. Later touches lie over earlier ones.
class ScatterPaint {
public:
    /// Unless it `isEverywhere`, there is nothing but what the brush has added.
    explicit ScatterPaint(std::vector<ScatterDab> dabs = {}, bool isEverywhere = true);

    /// It is 1 where the brush has added, -1 where there must be none, and 0 where nature decides.
    double at(Point point) const;
    /// Nothing is scattered outside this box.
    Box bounds() const;
    /// Changes whenever the paint within a box does.
    Key keyWithin(const Box& box) const;
    /// Gives the same river, with this paint in each spot. It must outlive the result.
    SpotAt over(SpotAt river) const;

private:
    std::vector<ScatterDab> dabs_;
    BoxIndex index_;
    bool isEverywhere_;
};

/// A node's settings, with its paint.
template <typename Settings>
struct Painted : Settings {
    Key keyWithin(const Box& box) const {
        return hashOf(static_cast<const Settings&>(*this), paint->keyWithin(box));
    }

    std::shared_ptr<const ScatterPaint> paint = std::make_shared<ScatterPaint>();
};

} // namespace thalweg
