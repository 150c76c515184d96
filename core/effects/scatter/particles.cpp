#include "scatter/particles.h"

#include "base/angles.h"
#include "base/place_seed.h"
#include "base/random.h"

namespace thalweg {
namespace {

constexpr double longestParticleStep = 0.1;

template <typename Value, typename Part>
double overLife(const std::vector<Value>& values, double age, Part part) {
    const double place = age * static_cast<double>(values.size() - 1);
    const auto before = static_cast<std::size_t>(place);
    return mix(part(values[before]), part(values[std::min(before + 1, values.size() - 1)]),
               place - static_cast<double>(before));
}

ParticleState bornAt(const Emitter& emitter, Random& random) {
    ParticleState particle = emitter.sources[static_cast<std::size_t>(
        random.fraction() * static_cast<double>(emitter.sources.size()))];
    const Point aside = directionAt(random.between(0, fullTurn));
    particle.position += aside * (emitter.radius * std::sqrt(random.fraction()));
    const double up = random.between(-1, 1);
    const double speed = emitter.style.scatter * std::cbrt(random.fraction());
    const Point away = directionAt(random.between(0, fullTurn));
    particle.velocity += away * (speed * std::sqrt(1 - up * up));
    particle.rise += speed * up;
    return particle;
}

bool hasLanded(const ParticleState& particle, const ParticleStyle& style, const RiverSpot& spot) {
    // Mist hangs against whatever it meets.
    if (style.forces.floats || style.shape == ParticleShape::Puff) {
        return style.forces.floats && spot.offshore <= 0;
    }
    return particle.rise < 0 &&
           particle.height <
               std::max(spot.ground, spot.offshore > 0 ? spot.level : -infinity) - 0.2;
}

Track trackOf(const Emitter& emitter, const SpotAt& spotAt, Random& random) {
    const ParticleStyle& style = emitter.style;
    ParticleState particle = bornAt(emitter, random);
    const auto fraction = [&] {
        return static_cast<float>(random.fraction());
    };
    Track track{particle.position, static_cast<float>(style.lifetime * random.between(0.7, 1.3)),
                fraction(), static_cast<float>(style.shape), fraction()};
    const double scale = random.between(0.7, 1.3);
    const double between = track.lifetime / (Track::steps - 1.0);
    const int substeps = static_cast<int>(std::ceil(between / longestParticleStep));
    RiverSpot spot = spotAt(particle.position);
    particle = advanced(particle, style.forces, spot, 0);
    bool isOver = false;
    for (int step = 0; step < Track::steps; ++step) {
        const double age = step / (Track::steps - 1.0);
        const Point offset = particle.position - track.origin;
        Track::Moment& moment = track.moments[step];
        moment.offset = {static_cast<float>(offset.x), static_cast<float>(offset.y),
                         static_cast<float>(particle.height)};
        moment.size = static_cast<float>(scale * overLife(style.sizes, age, std::identity()));
        for (int channel = 0; channel < 4; ++channel) {
            moment.colour[channel] = static_cast<float>(
                overLife(style.colours, age, [&](const auto& colour) { return colour[channel]; }));
        }
        isOver = isOver || hasLanded(particle, style, spot);
        moment.colour[3] *= isOver ? 0 : 1;
        for (int substep = 0; substep < substeps && !isOver; ++substep) {
            particle = advanced(particle, style.forces, spot, between / substeps);
            spot = spotAt(particle.position);
        }
    }
    return track;
}

} // namespace

Key ParticleStyle::key() const {
    return hashOf(shape, forces.gravity, forces.drag, forces.wind, forces.floats, lifetime, scatter,
                  sizes, colours);
}

ParticleState advanced(ParticleState particle, const ParticleForces& forces, const RiverSpot& spot,
                       double seconds) {
    // The exact motion under gravity and linear drag, for a step in which the air is the same.
    const double drag = std::max(forces.drag, 1e-4);
    const double coasting = -std::expm1(-drag * seconds) / drag;
    const Point carried = forces.wind + (forces.floats ? spot.velocity : Point());
    const double sinking = -forces.gravity / drag;
    particle.position += carried * seconds + (particle.velocity - carried) * coasting;
    particle.height += sinking * seconds + (particle.rise - sinking) * coasting;
    particle.velocity = mix(particle.velocity, carried, drag * coasting);
    particle.rise = mix(particle.rise, sinking, drag * coasting);
    if (forces.floats) {
        constexpr double freeboard = 0.04;
        particle.height = spot.level + freeboard;
        particle.rise = 0;
    }
    return particle;
}

std::vector<Track> tracksOf(const Emitter& emitter, const SpotAt& spotAt) {
    if (emitter.sources.empty()) {
        return {};
    }
    Random random(hashOf(seedAt(emitter.sources.front().position), emitter.name));
    std::vector<Track> tracks(
        static_cast<std::size_t>(emitter.rate * emitter.style.lifetime + random.fraction()));
    std::ranges::generate(tracks, [&] { return trackOf(emitter, spotAt, random); });
    return tracks;
}

std::vector<std::array<float, 4>> packTracks(std::span<const Track> tracks, Point origin,
                                             double height) {
    std::vector<std::array<float, 4>> packed;
    for (const Track& track : tracks) {
        packed.push_back({track.lifetime, track.phase, track.shape, track.variety});
        for (const auto& [offset, size, colour] : track.moments) {
            const Point place = track.origin - origin + Point{offset[0], offset[1]};
            packed.push_back({static_cast<float>(place.x), static_cast<float>(place.y),
                              static_cast<float>(offset[2] - height), size});
            packed.push_back(colour);
        }
    }
    return packed;
}

} // namespace thalweg
