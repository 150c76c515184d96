#pragma once

// A cellular texture, after Fleischer, Laidlaw, Currin and Barr (1995): cells on the bed that grow,
// repel, align, divide and die, and carry two chemicals that react and diffuse.

#include "base/box.h"
#include "base/hash.h"
#include "scatter/props.h"
#include "scatter/river_spot.h"

namespace thalweg {

struct PebbleSettings {
    /// The side of the square plots that are grown one at a time.
    double plotSide() const { return 24 * size; }
    /// The length that a pebble grows to, on average.
    double lengthAt(double speed) const;

    double size = 0.2;  ///< A pebble's length in a current of 1 m/s.
    double sorting = 1; ///< How much longer pebbles are in faster water.
    double beach = 0.8; ///< How far pebbles extend over land.
    double pattern = 1; ///< The contrast of the mottling in their colour.
    double seed = 1;
    Box extent = everywhere;
};

struct Pebble {
    /// Returns the distance from the centre to the tangent that faces a direction.
    double reachTowards(Point direction) const;

    Point position;
    Point axis{1, 0};
    double radius = 0;   ///< Half the pebble's length, along its axis.
    double slimness = 1; ///< Its width over its length.
    double vigour = 1;   ///< Its length as a multiple of the usual length.
    double activator = 0;
    double inhibitor = 0;
};

/// Grows pebbles with their centres in a box. None overlaps another, or any pebble in `there`.
std::vector<Pebble> growPebbles(const Box& box, std::span<const Pebble> there,
                                const PebbleSettings& settings, const SpotAt& spotAt);

Prop propOf(const Pebble& pebble, const PebbleSettings& settings, const RiverSpot& spot);

} // namespace thalweg
