#include "region_effects/emitters.h"

#include "base/angles.h"
#include "base/gravity.h"
#include "base/random.h"
#include "free_surface/isosurface.h"
#include "waves/crest_profile.h"

namespace thalweg {
namespace {

constexpr double leastSplashingSpeed = 1;
constexpr double mostTracksAtFall = 20'000;

bool isAllowedAt(const ParticleSettings& kind, Point place) {
    return kind.extent.contains(place) && kind.paint->at(place) > -0.5;
}

Emitter emitterAt(const PlacedObstacle& rock, const ParticleSettings& kind, const SpotAt& spotAt) {
    constexpr int bearings = 16;
    Emitter emitter{kind.name, kind.style, 0, 0.1 * rock.radius};
    double fastest = 0;
    for (int bearing = 0; bearing < bearings; ++bearing) {
        const Point outwards = directionAt(fullTurn * bearing / bearings);
        const RiverSpot spot = spotAt(rock.position + outwards * (1.7 * rock.radius));
        const double speed = norm(spot.velocity);
        if (spot.offshore > 0 && speed > leastSplashingSpeed &&
            dot(spot.velocity, outwards) < -0.3 * speed) {
            const Point face = std::ranges::max(rock.waterline, {}, [&](Point point) {
                return dot(unit(point - rock.position), outwards);
            });
            emitter.sources.push_back({face, spot.level, (spot.velocity + outwards * speed) * 0.5,
                                       3 * kind.bounce * speed});
            fastest = std::max(fastest, speed);
        }
    }
    emitter.rate = kind.atRocks * rock.radius * std::max(fastest - leastSplashingSpeed, 0.0);
    // A slow current throws up little.
    emitter.style.scatter *= std::min(fastest / 5, 1.0);
    for (double& size : emitter.style.sizes) {
        size *= kind.style.forces.floats ? 1 : std::clamp(fastest / 4, 0.3, 1.0);
    }
    return emitter;
}

constexpr int plotsAcross = 6;

/// Calls `visit(place, spot)` for the middle of each plot of a box that is on open water.
template <typename Visit>
void forEachWetPlot(const Box& box, const ParticleSettings& kind, const SpotAt& spotAt,
                    Visit visit) {
    const double step = box.size().x / plotsAcross;
    for (const GridIndex plot : PixelRect{0, 0, plotsAcross, plotsAcross}.tiles(1)) {
        const Point place = box.low + Point{static_cast<double>(plot.column) + 0.5,
                                            static_cast<double>(plot.row) + 0.5} *
                                          step;
        if (const RiverSpot spot = spotAt(place);
            spot.offshore > step / 4 && isAllowedAt(kind, place)) {
            visit(place, spot);
        }
    }
}

/// It covers either the water that was brushed, or else the rest.
Emitter emitterOnWater(const Box& box, const ParticleSettings& kind, bool isBrushed,
                       const SpotAt& spotAt) {
    constexpr double leastBrushedSpeed = 1.5;
    const double step = box.size().x / plotsAcross;
    Emitter emitter{kind.name, kind.style, 0, step / 2};
    forEachWetPlot(box, kind, spotAt, [&](Point place, const RiverSpot& spot) {
        if ((kind.paint->at(place) > 0.5) == isBrushed) {
            const double speed = std::max(norm(spot.velocity), isBrushed ? leastBrushedSpeed : 0);
            emitter.sources.push_back({place, spot.level, spot.velocity, 3 * kind.bounce * speed});
            emitter.rate += (isBrushed ? kind.whereBrushed : kind.onWater) * step * step;
        }
    });
    return emitter;
}

Emitter emitterInRapids(const Box& box, const ParticleSettings& kind, const Water& water,
                        const SpotAt& spotAt) {
    constexpr double leastSlope = 0.15;
    const double step = box.size().x / plotsAcross;
    Emitter emitter{kind.name, kind.style, 0, step / 2};
    forEachWetPlot(box, kind, spotAt, [&](Point place, const RiverSpot& spot) {
        const bool isSimulated = std::ranges::any_of(
            water.falls, [&](const auto& fall) { return fall->facts().box.contains(place); });
        const double speed = norm(spot.velocity);
        if (isSimulated || speed == 0) {
            return;
        }
        const double drop = spot.level - spotAt(place + spot.velocity * (step / speed)).level;
        if (drop > leastSlope * step) {
            const double discharge = speed * std::max(spot.level - spot.ground, 0.0) * step;
            const double impact = std::sqrt(2 * standardGravity * std::min(drop, step));
            emitter.sources.push_back({place, spot.level, spot.velocity, kind.bounce * impact});
            emitter.rate += kind.inRapids * discharge * std::min(drop, step);
        }
    });
    return emitter;
}

/// Vertices, each as often as it is white and fast.
std::vector<Isosurface::Vertex> whiteWaterOf(const Waterfall& fall) {
    constexpr int looks = 6;
    constexpr double wanted = 600;
    std::vector<Isosurface::Vertex> all;
    for (int look = 0; look < std::min(looks, fall.frameCount()); ++look) {
        std::ranges::copy(fall.frame(look * fall.frameCount() / looks).vertices,
                          std::back_inserter(all));
    }
    const auto weightOf = [](const Isosurface::Vertex& vertex) {
        return std::pow(vertex.froth, 3) * dot(vertex.velocity, vertex.velocity);
    };
    double total = 1e-9;
    for (const Isosurface::Vertex& vertex : all) {
        total += weightOf(vertex);
    }
    Random random(1);
    std::erase_if(all, [&](const Isosurface::Vertex& vertex) {
        return random.fraction() >= wanted * weightOf(vertex) / total;
    });
    return all;
}

} // namespace

std::vector<Emitter> emittersIn(const Box& box, const Water& water, const SpotAt& spotAt) {
    std::vector<Emitter> emitters;
    for (const ParticleSettings& kind : water.scatter.particles) {
        for (const auto& rock : water.field.layout().obstacles->touching(box)) {
            const Point place = rock->position;
            if (kind.atRocks > 0 && box.contains(place) && place.x < box.high.x &&
                place.y < box.high.y && isAllowedAt(kind, place)) {
                emitters.push_back(emitterAt(*rock, kind, spotAt));
            }
        }
        if (kind.onWater > 0) {
            emitters.push_back(emitterOnWater(box, kind, false, spotAt));
        }
        if (kind.paint->keyWithin(box) != 0) {
            emitters.push_back(emitterOnWater(box, kind, true, spotAt));
        }
        if (kind.inRapids > 0) {
            emitters.push_back(emitterInRapids(box, kind, water, spotAt));
        }
    }
    std::erase_if(emitters, [](const Emitter& emitter) { return emitter.rate == 0; });
    return emitters;
}

std::vector<Emitter> emittersAt(const Waterfall& fall, std::span<const ParticleSettings> kinds) {
    const FallFacts& facts = fall.facts();
    const double height = std::max(facts.topLevel - facts.poolLevel, 0.0);
    const double impact = std::sqrt(2 * standardGravity * height);
    const std::vector<Isosurface::Vertex> white =
        kinds.empty() ? std::vector<Isosurface::Vertex>() : whiteWaterOf(fall);
    std::vector<Emitter> emitters;
    for (const ParticleSettings& kind : kinds) {
        if (kind.atFalls == 0 || white.empty() || !isAllowedAt(kind, facts.box.centre())) {
            continue;
        }
        const double rate =
            std::min(kind.atFalls * facts.inflow * height, mostTracksAtFall / kind.style.lifetime);
        Emitter& emitter = emitters.emplace_back(kind.name, kind.style, rate, facts.margin);
        Random random(2);
        for (const Isosurface::Vertex& vertex : white) {
            ParticleState source{facts.box.toMap(vertex.position.x, vertex.position.y),
                                 facts.box.floor + vertex.position.z,
                                 turnedTo(facts.box.axis, {vertex.velocity.x, vertex.velocity.y}),
                                 vertex.velocity.z};
            // Low down it is thrown back out of the pool. Higher up it is shed from the sheet.
            if (source.height - facts.poolLevel < random.between(0.15, 0.6) * height) {
                source = {source.position, facts.poolLevel + 0.2,
                          facts.box.axis * (random.between(0, 0.3) * impact),
                          kind.bounce * impact * random.between(0.3, 1.2)};
            }
            emitter.sources.push_back(source);
        }
    }
    return emitters;
}

} // namespace thalweg
