#pragma once

#include "scatter/props.h"
#include "values/water_source.h"

namespace thalweg {

/// The trees, shrubs and tussocks of a look, by squares of the map that are cached one at a time.
/// It is safe on any thread. All that it is given must outlive it.
class RegionWoods {
public:
    static constexpr int squarePixels = 64;
    /// An export has the woods that lie within about this many metres of water.
    static constexpr double exportedMetres = 100;

    RegionWoods(const Water& water, const Terrain& terrain, Caches& caches, std::stop_token stop)
        : source_(water, caches, std::move(stop)), terrain_(terrain) {}

    static Box boundsOf(GridIndex square);
    static std::vector<GridIndex> squaresIn(const Box& box);
    /// Those squares of a box that an export has.
    std::vector<GridIndex> squaresNearWater(const Box& box) const;
    bool isNearWater(GridIndex square) const;

    std::shared_ptr<const Props> plantsIn(GridIndex square) const;

private:
    Props grow(GridIndex square) const;

    WaterSource source_;
    const Terrain& terrain_;
};

} // namespace thalweg
