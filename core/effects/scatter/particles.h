#pragma once

// Particle systems, after Reeves (1983). A particle's whole life is worked out once, as a track,
// and is then played over and over. So a view or an engine needs no state, at any time.

#include "base/box.h"
#include "base/gravity.h"
#include "base/hash.h"
#include "scatter/river_spot.h"

#include <array>
#include <string>

namespace thalweg {

enum class ParticleShape { Puff, Drops, Leaf };

struct ParticleForces {
    double gravity = standardGravity;
    double drag = 0; ///< Per second, towards the wind or the current.
    Point wind;
    bool floats = false; ///< The particle stays on the surface, and the current carries it.
};

struct ParticleStyle {
    Key key() const;

    ParticleShape shape = ParticleShape::Puff;
    ParticleForces forces;
    double lifetime = 1;
    double scatter = 0; ///< The greatest random speed at its birth.
    // Sizes and colours are given at even steps over a particle's life.
    std::vector<double> sizes;
    std::vector<std::array<double, 4>> colours; ///< Linear red, green and blue, and opacity.
};

struct ParticleState {
    Point position;
    double height = 0;
    Point velocity;
    double rise = 0;
};

/// Advances a particle by one step.
ParticleState advanced(ParticleState particle, const ParticleForces& forces, const RiverSpot& spot,
                       double seconds);

struct Emitter {
    std::string name;
    ParticleStyle style;
    double rate = 0;   ///< Births in a second.
    double radius = 0; ///< Births are scattered this far round a source, on the map.
    std::vector<ParticleState> sources;
};

struct Track {
    static constexpr int steps = 12;

    struct Moment {
        std::array<float, 3> offset; ///< East and north of the origin, and the height.
        float size;
        std::array<float, 4> colour;
    };

    Point origin;
    float lifetime = 1;
    float phase = 0; ///< The fraction of its life that has passed at time 0.
    float shape = 0;
    float variety = 0; ///< From 0 to 1.
    std::array<Moment, steps> moments;
};

/// Returns a track for each particle alive at one time. One that lands or runs aground fades there.
std::vector<Track> tracksOf(const Emitter& emitter, const SpotAt& spotAt);

/// Packs tracks for the shaders: four floats for each track, and eight for each of its moments.
/// Positions are relative to `origin` and `height`.
std::vector<std::array<float, 4>> packTracks(std::span<const Track> tracks, Point origin,
                                             double height);

} // namespace thalweg
