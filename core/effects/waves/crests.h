#pragma once

// After Neyret and Praizelin, "Phenomenological simulation of brooks" (2001), and Yu, Neyret and
// Steed, "Feature-based vector simulation of water waves" (2011).

#include "waves/crest_profile.h"
#include "waves/near_flow.h"

namespace thalweg {

struct WaveSettings {
    /// The waves' speed in m/s. At 0, each obstacle uses its own current over `automaticFroude`.
    double speed = 0;
    double amplitude = 1;
    double width = 0.6; ///< A wave's half-width, in its obstacle's radii.
    double length = 7;  ///< The length of each arm of a front crest, in the same radii.
    std::vector<double> profile{0.12, 0.55, 1, 0.1, -0.35};
    double ripples = 0.7;
    double rippleScale = 400;
    double unrest = 0.12; ///< The perturbations' speed, as a fraction of the current's.

    static constexpr double automaticFroude = 1.7;

    CrestProfile crestProfile() const { return {profile, ripples}; }
    /// How far from an obstacle the flow must be known, in radii.
    double rangeRadii() const { return length + 3; }
    Key key() const;
};

struct CrestPoint {
    Point position;
    Point across; ///< The unit normal on its downstream side.
    double amplitude = 0;
    double halfWidth = 0; ///< It is reduced where the strip would fold at a bend.
};

/// A standing wave. `across` is to the right of the way that its points run.
struct Crest {
    int obstacle = 0;
    bool isFront = false;
    double wavenumber = 0; ///< The ripples' wavenumber, in radians a half-width.
    std::vector<CrestPoint> points;
};

using Crests = std::vector<Crest>;

/// Appends an obstacle's front crest and its two rear ones, less any that have no height. Without
/// `seconds` they are unperturbed. They change smoothly with the time and the flow, and fade out
/// where a wave could not stand.
void traceCrests(const NearFlow& flow, const WaveSettings& settings, std::optional<double> seconds,
                 Crests& crests);

} // namespace thalweg
