// Each plot of a lattice has one pebble, which lies wholly within it.

#include "scatter/pebble_scatter.h"

#include "base/perlin.h"
#include "base/pixel_grid.h"
#include "base/random.h"

namespace thalweg {

std::vector<Pebble> scatterPebbles(const Box& box, double fraction, const PebbleSettings& settings,
                                   const SpotAt& spotAt) {
    constexpr double pebblesAcrossColourDrift = 5;
    const PixelGrid plots{{}, settings.size / std::sqrt(fraction)};
    std::vector<Pebble> pebbles;
    for (const GridIndex index : plots.cover(box).tiles(1)) {
        Random random(hashOf("scattered pebble", index, settings.seed));
        const Box plot = plots.window(tileRect(index, 1)).bounds();
        const Point wanted =
            plot.low + Point{random.fraction(), random.fraction()} * plots.pixelSize;
        const RiverSpot spot = spotAt(wanted);
        const double vigour = std::exp(random.between(-0.5, 0.45));
        const double radius =
            std::min(vigour * settings.lengthAt(norm(spot.velocity)), 0.99 * plots.pixelSize) / 2;
        const Point place = mix(wanted, plot.centre(), 2 * radius / plots.pixelSize);
        if (!box.contains(place) || !settings.extent.contains(place) ||
            !spotAt(place).holdsPebbles(settings.beach * vigour)) {
            continue;
        }
        // The faster the current, the more closely pebbles align with it.
        const Point turn{random.between(-0.3, 0.3), random.between(-0.3, 0.3)};
        pebbles.push_back(
            {.position = place,
             .axis = unit(spot.velocity + turn),
             .radius = radius,
             .slimness = random.between(0.6, 0.85),
             .vigour = vigour,
             .activator = perlinNoise(place / (pebblesAcrossColourDrift * settings.size),
                                      static_cast<int>(settings.seed))});
    }
    return pebbles;
}

} // namespace thalweg
