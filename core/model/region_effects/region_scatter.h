#pragma once

#include "region_effects/river_survey.h"

namespace thalweg {

struct Emission {
    std::vector<Emitter> emitters;
    std::vector<Track> tracks;

    std::size_t bytes() const { return bytesOf(emitters, tracks); }
};

/// What a river is dressed with, by squares of the map that are cached one at a time. It is safe
/// on any thread. All that it is given must outlive it.
class RegionScatter {
public:
    static constexpr PixelGrid squares{{}, 8};

    /// The terrain may be null.
    RegionScatter(const Water& water, const Terrain* terrain, Caches& caches, std::stop_token stop);

    static Box boundsOf(GridIndex square) { return squares.window(tileRect(square, 1)).bounds(); }
    /// Those of a box that may have any.
    std::vector<GridIndex> squaresIn(const Box& box) const;
    RiverSurvey survey() const { return {water_, terrain_, caches_, stop_}; }
    /// Whether a place is clear of obstacles, and level enough.
    bool mayHoldProps(Point place, RiverSurvey& river) const;

    /// With a `fraction` under 1 they are scattered, and not grown into a bed.
    std::shared_ptr<const Props> pebblesIn(GridIndex square, double fraction = 1) const;
    std::shared_ptr<const Props> plantsIn(GridIndex square) const;
    /// At its rocks, and on its water.
    std::shared_ptr<const Emission> emissionIn(GridIndex square) const;
    std::shared_ptr<const Emission> emissionAt(const Waterfall& fall) const;

private:
    struct Plot {
        std::vector<Pebble> pebbles;

        std::size_t bytes() const { return bytesOf(pebbles); }
    };

    std::shared_ptr<const Plot> plotAt(GridIndex index, const Painted<PebbleSettings>& settings,
                                       RiverSurvey& river) const;
    /// Those of the plots that touch a box.
    std::vector<Pebble> grownPebbles(const Box& box, const Painted<PebbleSettings>& settings,
                                     RiverSurvey& river) const;
    Key particlesKey(const Box& box) const;

    const Water& water_;
    const Terrain* terrain_;
    Caches& caches_;
    std::stop_token stop_;
};

} // namespace thalweg
