#pragma once

#include "scatter/river_spot.h"
#include "values/water_source.h"

namespace thalweg {

/// Reads a river and its ground at any point, from blocks of pixels that are made as they are
/// needed. For one thread. All that it is given must outlive it.
class RiverSurvey {
public:
    /// The terrain may be null.
    RiverSurvey(const Water& water, const Terrain* terrain, Caches& caches, std::stop_token stop);

    RiverSpot operator()(Point point);
    /// Changes whenever a spot in a box does.
    Key keyOver(const Box& box) const;

private:
    struct Block {
        Window window;
        std::vector<std::array<float, 7>> pixels; ///< As a spot is. Empty far from water.

        std::size_t bytes() const { return bytesOf(pixels); }
    };

    Block blockAt(GridIndex index) const;

    const Water& water_;
    FlowField field_;
    const Terrain* terrain_;
    Caches& caches_;
    std::stop_token stop_;
    std::map<GridIndex, std::shared_ptr<const Block>> blocks_;
};

} // namespace thalweg
