#pragma once

// Waters that meet run on side by side, each in its own stream tubes, and mix across them by
// turbulence (Fischer and others, "Mixing in inland and coastal waters", 1979).

#include "network/hydraulics.h"

#include <map>
#include <optional>
#include <set>

namespace thalweg {

/// The fractions of the water that came from each of up to three marked parts of a network.
using Tracers = std::array<float, 3>;

/// The tracers across a river, in stream tubes from its right bank to its left. The tubes are
/// narrowest at the banks, where a small tributary's water stays.
struct TracerProfile {
    static constexpr int tubes = 40;

    /// The fraction of the discharge that passes to the right of a tube.
    static double edgeOf(int tube);
    /// `across` is the fraction of the discharge that passes to the right of a place.
    Tracers at(double across) const;
    Tracers meanBetween(double from, double to) const;

    std::array<Tracers, tubes> values{};
};

/// Where the water of some reaches goes, and how far it has mixed with the rest.
class Mixture {
public:
    /// Each tracer has a set of reaches' ids, whose water is all its own. A later set wins.
    Mixture(const Hydraulics& hydraulics, const std::vector<std::set<int>>& sources);

    /// `place` is in metres along the reach with that id. It is null where there is no tracer.
    const TracerProfile* profileAt(int reachId, double place) const;
    std::size_t bytes() const;

private:
    struct Run {
        double spacing = 1; ///< The metres between its profiles. The last holds to the reach's end.
        std::vector<TracerProfile> profiles;
    };

    static Run runAlong(TracerProfile profile, double length, const ReachFlow& flow,
                        const std::optional<Tracers>& own);

    std::map<int, Run> runs_;
};

} // namespace thalweg
