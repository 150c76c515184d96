// The standard step method for mixed flow, after Chow, "Open-Channel Hydraulics" (1959).
// Subcritical flow is marched upstream, and supercritical flow downstream from each critical
// section. At each section, the one with the greater specific force holds.

#include "hydraulics/steady_profile.h"

#include "base/point.h"
#include "hydraulics/roots.h"

#include <algorithm>
#include <array>

namespace thalweg {
namespace {

/// The fraction of the speed's head that is lost where a channel widens and the water slows.
constexpr double expansionLoss = 0.3;

/// The channel between two sections.
struct Subreach {
    const ChannelSection& upper;
    const ChannelSection& lower;

    double length() const { return lower.along - upper.along; }

    /// The head that is lost in eddies where the channel widens, and in speeding up what flows in.
    double eddyLoss(const WettedSection& above, const WettedSection& below) const {
        const double widening = std::max(0.0, 1 - std::pow(above.width / below.width, 2));
        const double gain = std::max(0.0, 1 - upper.discharge / lower.discharge);
        return (expansionLoss * widening * std::pow(upper.discharge / above.area, 2) +
                gain * std::pow(lower.discharge / below.area, 2)) /
               (2 * standardGravity);
    }

    /// The head at the upper end, less that at the lower and all losses. `upperWeight` is the upper
    /// section's part in the mean friction.
    double surplus(double upperDepth, double lowerDepth, double upperWeight) const {
        const WettedSection above = upper.wettedAt(upperDepth);
        const WettedSection below = lower.wettedAt(lowerDepth);
        const double first = upper.discharge / above.area;
        const double second = lower.discharge / below.area;
        const double friction =
            mix(lower.resistance.frictionSlope(second, below.depth),
                upper.resistance.frictionSlope(first, above.depth), upperWeight);
        return (upper.bed - lower.bed) + (upperDepth - lowerDepth) +
               (first * first - second * second) / (2 * standardGravity) - friction * length() -
               eddyLoss(above, below) - lower.extraLoss;
    }

    /// The part in the mean friction of the section that is marched to. It is a half where the
    /// depth changes slowly. Where the water finds its normal depth well within the stretch, a half
    /// would overshoot, and the depths would zigzag.
    double weightAhead(const ChannelSection& known, double depth) const {
        const double inertia = std::max(std::abs(1 - std::pow(known.froudeAt(depth), 2)), 0.1);
        const double stiffness = 4 * length() * known.frictionSlopeAt(depth) / depth / inertia;
        return stiffness > 2 ? 1 - 1 / stiffness : 0.5;
    }
};

/// Where no subcritical flow has little enough energy, the depth is critical.
std::vector<double> marchUpstream(std::span<const ChannelSection> sections,
                                  const std::vector<double>& criticals, double outletDepth) {
    std::vector<double> depths = criticals;
    depths.back() = std::max(outletDepth, criticals.back());
    for (std::size_t index = sections.size() - 1; index > 0; --index) {
        const Subreach stretch{sections[index - 1], sections[index]};
        const double weight = stretch.weightAhead(stretch.lower, depths[index]);
        const auto surplus = [&](double depth) {
            return stretch.surplus(depth, depths[index], weight);
        };
        if (const double critical = criticals[index - 1]; surplus(critical) < 0) {
            depths[index - 1] = rootAbove(surplus, critical, depths[index] + critical);
        }
    }
    return depths;
}

/// The supercritical depth at the lower end of a stretch, if the water has the energy for one.
std::optional<double> rapidDepthBelow(const Subreach& stretch, double upperDepth, double critical) {
    const double weight = 1 - stretch.weightAhead(stretch.upper, upperDepth);
    const auto surplus = [&](double depth) {
        return stretch.surplus(upperDepth, depth, weight);
    };
    if (surplus(critical) <= 0) {
        return std::nullopt;
    }
    const double thinnest = stretch.lower.depthForFroude(greatestFroude);
    return surplus(thinnest) >= 0 ? thinnest : rootAbove(surplus, thinnest, critical);
}

/// Bélanger's loss of head in a jump that has this depth on one of its sides.
double jumpLossBeside(const ChannelSection& section, double depth) {
    const WettedSection wetted = section.wettedAt(depth);
    const double own = wetted.area / wetted.width;
    const double other = own * (std::sqrt(1 + 8 * std::pow(section.froudeAt(depth), 2)) - 1) / 2;
    return std::pow(std::abs(other - own), 3) / (4 * own * other);
}

/// The jump stands where the two kinds of flow have the same specific force. Each array has the
/// depths at the two ends of the stretch.
HydraulicJump jumpIn(const Subreach& stretch, std::array<double, 2> rapid,
                     std::array<double, 2> tranquil) {
    const double lead =
        stretch.upper.specificForceAt(rapid[0]) - stretch.upper.specificForceAt(tranquil[0]);
    const double lag =
        stretch.lower.specificForceAt(tranquil[1]) - stretch.lower.specificForceAt(rapid[1]);
    const double fraction = lead > 0 ? lead / (lead + std::max(lag, 0.0)) : 0.5;
    // In a long stretch, friction would hide the loss that the flow on either side calls for.
    const double least = std::min(jumpLossBeside(stretch.upper, rapid[0]),
                                  jumpLossBeside(stretch.lower, tranquil[1]));
    return {fraction, std::max(least, stretch.surplus(rapid[0], tranquil[1], fraction))};
}

} // namespace

double headSurplus(const ChannelSection& upper, double upperDepth, const ChannelSection& lower,
                   double lowerDepth) {
    const Subreach stretch{upper, lower};
    return stretch.surplus(upperDepth, lowerDepth, stretch.weightAhead(lower, lowerDepth));
}

std::vector<SectionFlow> steadyProfile(std::span<const ChannelSection> sections, double inletDepth,
                                       double outletDepth) {
    std::vector<double> criticals;
    for (const ChannelSection& section : sections) {
        criticals.push_back(section.depthForFroude(1));
    }
    const std::vector<double> tranquil = marchUpstream(sections, criticals, outletDepth);
    std::vector<SectionFlow> flows;
    for (std::size_t index = 0; index < sections.size(); ++index) {
        const ChannelSection& section = sections[index];
        std::optional<double> rapid;
        if (index == 0 && inletDepth < criticals[0]) {
            rapid = std::max(inletDepth, section.depthForFroude(greatestFroude));
        } else if (index > 0 && flows.back().isRapid) {
            rapid = rapidDepthBelow({sections[index - 1], section}, flows.back().depth,
                                    criticals[index]);
        }
        const bool staysRapid =
            rapid && section.specificForceAt(*rapid) > section.specificForceAt(tranquil[index]);
        SectionFlow flow{staysRapid ? *rapid : tranquil[index]};
        flow.isRapid = flow.depth <= criticals[index];
        if (index > 0) {
            const Subreach stretch{sections[index - 1], section};
            const double above = flows.back().depth;
            flow.loss = std::max(0.0, stretch.upper.headAt(above) - section.headAt(flow.depth));
            if (!flow.isRapid && (rapid || above < criticals[index - 1])) {
                flow.jump = jumpIn(stretch, {above, rapid.value_or(criticals[index])},
                                   {tranquil[index - 1], flow.depth});
            }
        }
        flows.push_back(flow);
    }
    return flows;
}

} // namespace thalweg
