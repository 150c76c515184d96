#include "flow/mixing.h"

#include "base/angles.h"
#include "geometry/polyline.h"

namespace thalweg {
namespace {

constexpr int tubeCount = TracerProfile::tubes;
/// The transverse diffusivity is 0.6 times the depth and the shear velocity, which is about a tenth
/// of the speed.
constexpr double diffusivityPerDepthAndSpeed = 0.06;
constexpr double profileSpacingWidths = 1;
constexpr double faintestTracer = 0.002;

double middleOfTube(int tube) {
    return (TracerProfile::edgeOf(tube) + TracerProfile::edgeOf(tube + 1)) / 2;
}

Tracers mixedTracers(const Tracers& from, const Tracers& to, double fraction) {
    Tracers mixed{};
    std::ranges::transform(from, to, mixed.begin(), [&](float first, float second) {
        return static_cast<float>(mix(first, second, fraction));
    });
    return mixed;
}

/// Takes one implicit step of diffusion. `spread` is half the variance that it adds, in squared
/// fractions of the discharge.
void diffuse(TracerProfile& profile, double spread) {
    const auto couplingAbove = [&](int tube) {
        return tube + 1 == tubeCount ? 0 : spread / (middleOfTube(tube + 1) - middleOfTube(tube));
    };
    std::array<double, tubeCount> towardsNext{};
    double held = 0;
    for (int tube = 0; tube < tubeCount; ++tube) {
        // Elimination leaves each tube as a weighted mean of itself and the one before.
        const double before = tube == 0 ? 0 : held * towardsNext[tube - 1];
        held = TracerProfile::edgeOf(tube + 1) - TracerProfile::edgeOf(tube) + before;
        profile.values[tube] = mixedTracers(profile.values[tube],
                                            profile.values[std::max(tube - 1, 0)], before / held);
        towardsNext[tube] = couplingAbove(tube) / (held + couplingAbove(tube));
    }
    for (int tube = tubeCount - 2; tube >= 0; --tube) {
        profile.values[tube] =
            mixedTracers(profile.values[tube], profile.values[tube + 1], towardsNext[tube]);
    }
}

/// The greatest difference between any tube and some tracers.
double departureOf(const TracerProfile& profile, const Tracers& from) {
    float greatest = 0;
    for (const Tracers& own : profile.values) {
        for (std::size_t tracer = 0; tracer < own.size(); ++tracer) {
            greatest = std::max(greatest, std::abs(own[tracer] - from[tracer]));
        }
    }
    return greatest;
}

/// A part of a junction's water, between two fractions of it from the right.
struct JunctionBranch {
    int reach = 0;
    double from = 0;
    double to = 0;
};

/// Returns the reaches on one side of a junction, from its right bank to its left.
std::vector<JunctionBranch> branchesOf(const Hydraulics& hydraulics, const Junction& junction,
                                       bool areInflows) {
    const auto awayAlong = [&](int reach, bool isInflow) {
        const Polyline& points = hydraulics.network.reaches[reach]->points;
        return (isInflow ? points[points.size() - 2] : points[1]) - junction.position;
    };
    const std::vector<int>& others = areInflows ? junction.outflows : junction.inflows;
    const Point opposite = others.empty() ? Point{1, 0} : awayAlong(others.front(), !areInflows);
    std::vector<int> reaches = areInflows ? junction.inflows : junction.outflows;
    std::ranges::sort(reaches, {}, [&](int reach) {
        const Point away = awayAlong(reach, areInflows);
        const double anticlockwise = std::atan2(-cross(opposite, away), -dot(opposite, away));
        return areInflows ? -anticlockwise : anticlockwise;
    });
    std::vector<JunctionBranch> branches;
    double total = 0;
    for (const int reach : reaches) {
        const Discharge& discharge = hydraulics.flows[reach].discharge;
        const double own = std::max(areInflows ? discharge.out : discharge.in, 1e-9);
        branches.push_back({reach, total, total + own});
        total += own;
    }
    for (JunctionBranch& branch : branches) {
        branch = {branch.reach, branch.from / total, branch.to / total};
    }
    return branches;
}

/// Returns what one branch takes of the inflows, whose profiles at their ends `endOf` gives.
template <typename EndOf>
TracerProfile takenBy(const JunctionBranch& branch, const std::vector<JunctionBranch>& inflows,
                      EndOf endOf) {
    TracerProfile profile;
    for (int tube = 0; tube < tubeCount; ++tube) {
        const double low = mix(branch.from, branch.to, TracerProfile::edgeOf(tube));
        const double high = mix(branch.from, branch.to, TracerProfile::edgeOf(tube + 1));
        double taken = 0;
        for (const auto& [reach, from, to] : inflows) {
            const double first = std::max(low, from);
            const double last = std::min(high, to);
            if (last > first) {
                const TracerProfile* end = endOf(reach);
                taken += last - first;
                profile.values[tube] =
                    mixedTracers(profile.values[tube],
                                 end != nullptr ? end->meanBetween((first - from) / (to - from),
                                                                   (last - from) / (to - from))
                                                : Tracers(),
                                 (last - first) / taken);
            }
        }
    }
    return profile;
}

std::optional<Tracers> ownTracersOf(int reachId, const std::vector<std::set<int>>& sources) {
    std::optional<Tracers> own;
    for (std::size_t tracer = 0; tracer < sources.size(); ++tracer) {
        if (sources[tracer].contains(reachId)) {
            own.emplace().at(tracer) = 1;
        }
    }
    return own;
}

} // namespace

double TracerProfile::edgeOf(int tube) {
    static const auto edges = [] {
        std::array<double, tubes + 1> all{};
        for (int edge = 0; edge <= tubes; ++edge) {
            all[edge] = (1 - std::cos(fullTurn / 2 * edge / tubes)) / 2;
        }
        return all;
    }();
    return edges[tube];
}

Tracers TracerProfile::at(double across) const {
    const double place =
        std::acos(1 - 2 * std::clamp(across, 0.0, 1.0)) * 2 / fullTurn * tubes - 0.5;
    const int first = std::clamp(static_cast<int>(place), 0, tubes - 2);
    return mixedTracers(values[first], values[first + 1], std::clamp(place - first, 0.0, 1.0));
}

Tracers TracerProfile::meanBetween(double from, double to) const {
    Tracers mean{};
    double taken = 0;
    for (int tube = 0; tube < tubes; ++tube) {
        if (const double part = std::min(to, edgeOf(tube + 1)) - std::max(from, edgeOf(tube));
            part > 0) {
            taken += part;
            mean = mixedTracers(mean, values[tube], part / taken);
        }
    }
    return mean;
}

Mixture::Mixture(const Hydraulics& hydraulics, const std::vector<std::set<int>>& sources) {
    const auto& reaches = hydraulics.network.reaches;
    const auto endOf = [&](int reach) {
        return profileAt(reaches[reach]->id, infinity);
    };
    for (const int index : downstreamOrder(hydraulics.graph)) {
        const Junction& junction = hydraulics.graph.junctions[index];
        const bool isMarked = std::ranges::any_of(junction.inflows, endOf);
        const auto inflows =
            isMarked ? branchesOf(hydraulics, junction, true) : std::vector<JunctionBranch>();
        for (const JunctionBranch& branch : branchesOf(hydraulics, junction, false)) {
            const Reach& reach = *reaches[branch.reach];
            const auto own = ownTracersOf(reach.id, sources);
            TracerProfile profile = isMarked ? takenBy(branch, inflows, endOf) : TracerProfile();
            if (own && junction.inflows.empty()) {
                profile.values.fill(*own);
            }
            if (own || departureOf(profile, {}) > faintestTracer) {
                runs_[reach.id] =
                    runAlong(profile, lengthOf(reach.points), hydraulics.flows[branch.reach], own);
            }
        }
    }
}

Mixture::Run Mixture::runAlong(TracerProfile profile, double length, const ReachFlow& flow,
                               const std::optional<Tracers>& own) {
    // A marked reach takes over the water that it is given within a few widths.
    constexpr double takenEachStep = 0.4;
    const double steps = std::ceil(length / (profileSpacingWidths * flow.width));
    Run run{length / steps, {profile}};
    const double spread =
        diffusivityPerDepthAndSpeed * flow.depth * run.spacing / (flow.width * flow.width);
    for (int step = 0;
         step < steps &&
         departureOf(profile, own.value_or(profile.meanBetween(0, 1))) > faintestTracer;
         ++step) {
        diffuse(profile, spread);
        for (Tracers& tube : profile.values) {
            tube = mixedTracers(tube, own.value_or(tube), takenEachStep);
        }
        run.profiles.push_back(profile);
    }
    return run;
}

const TracerProfile* Mixture::profileAt(int reachId, double place) const {
    const auto found = runs_.find(reachId);
    if (found == runs_.end()) {
        return nullptr;
    }
    const auto& [spacing, profiles] = found->second;
    const auto last = static_cast<double>(profiles.size() - 1);
    return &profiles[std::lround(std::clamp(place / spacing, 0.0, last))];
}

std::size_t Mixture::bytes() const {
    std::size_t total = 0;
    for (const auto& [id, run] : runs_) {
        total += run.profiles.size() * sizeof(TracerProfile);
    }
    return total;
}

} // namespace thalweg
