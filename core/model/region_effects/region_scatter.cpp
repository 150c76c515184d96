#include "region_effects/region_scatter.h"

#include "base/cancellation.h"
#include "region_effects/channel_maps.h"
#include "region_effects/emitters.h"
#include "scatter/pebble_scatter.h"

namespace thalweg {
namespace {

/// Nothing grows farther from water, and no particle strays farther from its square.
constexpr double scatterRangeMetres = RiverSpot::farthestInland;
constexpr double strayMetres = 40;

/// Plots are grown in four turns, so that no two of a turn touch.
int turnOf(GridIndex plot) {
    return static_cast<int>((plot.row & 1) * 2 + (plot.column & 1));
}

template <typename Settings>
Key keyOfAll(const std::vector<Painted<Settings>>& nodes, const Box& box) {
    Key key = 0;
    for (const Painted<Settings>& node : nodes) {
        key = hashOf(key, node.keyWithin(box));
    }
    return key;
}

bool isOnObstacle(Point place, const Water& water) {
    return std::ranges::any_of(
        water.field.layout().obstacles->touching(boxAround(place, 0)),
        [&](const auto& obstacle) { return encloses(obstacle->waterline, place); });
}

Prop seated(Prop prop, const RiverSpot& spot) {
    prop.overSurface = static_cast<float>(
        prop.height - (spot.offshore > 0 ? std::max(spot.level, spot.ground) : spot.ground));
    prop.overWater =
        static_cast<float>(prop.height - spot.level - 0.1 * std::min(spot.offshore, 0.0));
    return prop;
}

/// Whether loose stones would roll off.
bool isTooSteep(Point place, RiverSurvey& river) {
    constexpr double step = 0.2;
    constexpr double steepest = 1.1;
    const auto riseAlong = [&](Point way) {
        return river(place + way).ground - river(place - way).ground;
    };
    return std::hypot(riseAlong({step, 0}), riseAlong({0, step})) > 2 * step * steepest;
}

Emission emissionOf(std::vector<Emitter> emitters, RiverSurvey& river) {
    Emission emission{std::move(emitters)};
    for (const Emitter& emitter : emission.emitters) {
        std::ranges::copy(tracksOf(emitter, std::ref(river)), std::back_inserter(emission.tracks));
    }
    return emission;
}

} // namespace

RegionScatter::RegionScatter(const Water& water, const Terrain* terrain, Caches& caches,
                             std::stop_token stop)
    : water_(water), terrain_(terrain), caches_(caches), stop_(std::move(stop)) {}

bool RegionScatter::mayHoldProps(Point place, RiverSurvey& river) const {
    return !isTooSteep(place, river) && !isOnObstacle(place, water_);
}

std::vector<GridIndex> RegionScatter::squaresIn(const Box& box) const {
    const Box wet = box.intersection(water_.field.layout().bounds().grown(scatterRangeMetres));
    if (wet.empty() || water_.scatter.empty()) {
        return {};
    }
    const PixelGrid pixels{squares.origin, squares.pixelSize / FlowTiles::blockSize};
    return FlowTiles(water_.field, pixels, caches_.tiles)
        .blocksNearWater(pixels.cover(wet), static_cast<int>(scatterRangeMetres / pixels.pixelSize),
                         stop_);
}

std::shared_ptr<const RegionScatter::Plot>
RegionScatter::plotAt(GridIndex index, const Painted<PebbleSettings>& settings,
                      RiverSurvey& river) const {
    const PixelGrid plots{{}, settings.plotSide()};
    const Box box = plots.window(tileRect(index, 1)).bounds();
    // It depends on its neighbours of earlier turns, and through them on theirs.
    const Box near = box.grown(turnOf(index) * plots.pixelSize);
    const Key key = hashOf("pebble patch", index, settings.keyWithin(near), river.keyOver(near));
    return caches_.shapes.make(key, [&] {
        throwIfStopped(stop_);
        const double beach = hasMaterials(water_) || settings.paint->keyWithin(box) != 0
                                 ? scatterRangeMetres
                                 : settings.beach * 2;
        if (river(box.centre()).offshore < -std::min(beach + plots.pixelSize, 1e2) ||
            !box.touches(settings.extent)) {
            return Plot();
        }
        std::vector<Pebble> there;
        for (const GridIndex other : tileRect(index, 1).grown(1).tiles(1)) {
            if (turnOf(other) < turnOf(index)) {
                std::ranges::copy_if(
                    plotAt(other, settings, river)->pebbles, std::back_inserter(there),
                    [&](const Pebble& pebble) {
                        return box.grown(5 * settings.size).contains(pebble.position);
                    });
            }
        }
        return Plot{growPebbles(box, there, settings, settings.paint->over(std::ref(river)))};
    });
}

std::vector<Pebble> RegionScatter::grownPebbles(const Box& box,
                                                const Painted<PebbleSettings>& settings,
                                                RiverSurvey& river) const {
    std::vector<Pebble> pebbles;
    for (const GridIndex index :
         PixelGrid{{}, settings.plotSide()}.cover(box.grown(1e-3)).tiles(1)) {
        std::ranges::copy(plotAt(index, settings, river)->pebbles, std::back_inserter(pebbles));
    }
    return pebbles;
}

std::shared_ptr<const Props> RegionScatter::pebblesIn(GridIndex square, double fraction) const {
    const Box box = boundsOf(square);
    const std::vector<Painted<PebbleSettings>>& all = water_.scatter.pebbles;
    RiverSurvey river = survey();
    const double range =
        all.empty() ? 0 : 4 * std::ranges::max(all, {}, &PebbleSettings::size).plotSide();
    return caches_.shapes.make(
        hashOf("pebbles", square, keyOfAll(all, box.grown(range)), fraction,
               river.keyOver(box.grown(range))),
        [&] {
            Props props;
            for (const Painted<PebbleSettings>& settings : all) {
                std::erase_if(props.all, [&](const Prop& prop) {
                    return settings.extent.grown(settings.size + prop.scales[0])
                               .contains(prop.position) &&
                           settings.paint->at(prop.position) > -0.9;
                });
                for (const Pebble& pebble :
                     fraction < 1 ? scatterPebbles(box, fraction, settings,
                                                   settings.paint->over(std::ref(river)))
                                  : grownPebbles(box, settings, river)) {
                    const Point place = pebble.position;
                    if (box.contains(place) && place.x < box.high.x && place.y < box.high.y &&
                        mayHoldProps(place, river)) {
                        const RiverSpot spot = river(place);
                        props.all.push_back(seated(propOf(pebble, settings, spot), spot));
                    }
                }
            }
            return props;
        });
}

std::shared_ptr<const Props> RegionScatter::plantsIn(GridIndex square) const {
    const Box box = boundsOf(square);
    RiverSurvey river = survey();
    return caches_.shapes.make(
        hashOf("plants", square, keyOfAll(water_.scatter.plants, box),
               river.keyOver(box.grown(scatterRangeMetres))),
        [&] {
            Props props;
            for (const Painted<PlantSettings>& settings : water_.scatter.plants) {
                for (const Prop& plant :
                     thalweg::plantsIn(box, settings, settings.paint->over(std::ref(river)))) {
                    if (mayHoldProps(plant.position, river)) {
                        props.all.push_back(seated(plant, river(plant.position)));
                    }
                }
            }
            return props;
        });
}

Key RegionScatter::particlesKey(const Box& box) const {
    Key key = 0;
    for (const ParticleSettings& each : water_.scatter.particles) {
        key = hashOf(key, each.name, each.style.key(), each.atFalls, each.atRocks, each.onWater,
                     each.inRapids, each.bounce, each.extent, each.whereBrushed,
                     each.paint->keyWithin(box));
    }
    for (const auto& fall : water_.falls) {
        key = hashOf(key, fall->facts().box.bounds());
    }
    return key;
}

std::shared_ptr<const Emission> RegionScatter::emissionIn(GridIndex square) const {
    const Box box = boundsOf(square);
    RiverSurvey river = survey();
    return caches_.shapes.make(
        hashOf("emission", square, particlesKey(box), river.keyOver(box.grown(strayMetres))),
        [&] { return emissionOf(emittersIn(box, water_, std::ref(river)), river); });
}

std::shared_ptr<const Emission> RegionScatter::emissionAt(const Waterfall& fall) const {
    RiverSurvey river = survey();
    return caches_.shapes.make(
        hashOf("fall's emission", fall.key(), particlesKey(fall.facts().box.bounds()),
               river.keyOver(fall.facts().box.bounds())),
        [&] { return emissionOf(emittersAt(fall, water_.scatter.particles), river); });
}

} // namespace thalweg
