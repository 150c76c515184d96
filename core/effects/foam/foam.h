#pragma once

// Foam is born at sources, and the mean flow carries it off as it spreads and fades. Each source's
// trail is a string of round puffs, which can be drawn at any pixel size.

#include "base/hash.h"
#include "base/raster.h"

#include <functional>
#include <optional>
#include <span>

namespace thalweg {

/// One touch of the foam brush. A positive strength is a source. A negative one erases that
/// fraction of all foam that passes, except the foam of later touches.
struct FoamDab {
    Point position;
    double radius = 1;
    double strength = 1;
    std::int64_t order = 1; ///< Later touches have higher numbers.

    static constexpr double leastRadius = 0.05;

    Box bounds() const { return boxAround(position, radius); }
    /// Returns the fraction of the foam at a point that this dab does not erase.
    double keeps(Point point) const;
    friend bool operator==(const FoamDab&, const FoamDab&) = default;
};

struct FoamSettings {
    double lifetime = 4; ///< The seconds in which foam fades to 1/e.
    // Each of these scales the foam that is born at one kind of place.
    double crests = 1;
    double rocks = 1;
    double drops = 1;
    double confluences = 1;
    double eddies = 1;

    /// No foam lies farther than this from its source.
    double range() const { return 12 * lifetime + 2 * largestFoamRadius; }

    static constexpr double largestFoamRadius = 10;
};

struct FoamSource {
    Point position;
    double radius = 0;
    double strength = 0;
    double lasting = 1;     ///< Scales the lifetime, where foam goes on being made along the trail.
    std::int64_t order = 0; ///< The order of the source's dab, if it has one.
};

struct FoamPuff {
    Point position;
    float radius = 0;
    float amount = 0;
    std::int64_t order = 0;
};

/// Returns the velocity at a point, or nothing on land.
using VelocityAt = std::function<std::optional<Point>(Point)>;

/// Traces a source's trail. `erasers` are the dabs of negative strength, in order.
std::vector<FoamPuff> traceFoam(const FoamSource& source, const VelocityAt& velocityAt,
                                const FoamSettings& settings, std::span<const FoamDab> erasers);

/// Returns the fraction of each pixel that foam covers, on land too. A puff that is smaller than a
/// pixel is spread over it. `amounts` is the foam that is there already, if there is any.
Raster drawFoam(std::vector<FoamPuff> puffs, std::span<const FoamDab> erasers, const Window& window,
                Raster amounts = {});

} // namespace thalweg
