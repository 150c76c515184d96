#include "network/pins.h"

#include "base/parallel.h"
#include "geometry/polyline.h"
#include "network/hydraulic_geometry.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

/// A reach that passes on less or more than these multiples of its inflow is out of balance.
constexpr double leastBalancedRatio = 0.9;
constexpr double greatestBalancedRatio = 1.25;

std::optional<int> pinnedReach(const RiverNetwork& network,
                               const std::vector<Discharge>& discharges, Point position) {
    std::vector<double> distances(network.reaches.size(), infinity);
    parallelInRuns(distances.size(), [&](std::size_t index) {
        const Reach& reach = *network.reaches[index];
        const double range =
            pinRange(reach.width ? *reach.width : widthForDischarge(discharges[index].out));
        if (boundsOf(reach.points).grown(range).contains(position)) {
            const double apart = distanceToLine(reach.points, position);
            distances[index] = apart < range ? apart : infinity;
        }
    });
    const auto nearest = std::ranges::min_element(distances);
    return nearest == distances.end() || *nearest == infinity
               ? std::nullopt
               : std::optional(static_cast<int>(nearest - distances.begin()));
}

/// The reach that a pin acts on; or none, with a problem that says why.
std::optional<int> placePin(const FlowPin& pin, Hydraulics& hydraulics,
                            const std::vector<Discharge>& discharges) {
    auto reach = pinnedReach(hydraulics.network, discharges, pin.position);
    const char* fault =
        "is not near any river, and is ignored. Give a point on one, in the project's CRS.";
    if (reach && pin.kind == PinKind::Share) {
        const int branch = headOfRun(hydraulics.graph, *reach);
        reach = hydraulics.graph.above(branch).isFork() ? std::optional(branch) : std::nullopt;
        fault = "is not on a branch of a fork, and is ignored. Move it onto one.";
    }
    if (!reach) {
        hydraulics.problems.push_back(
            {"stray-annotation", fmt::format("{} {}", describe(pin), fault), pin.position});
    }
    return reach;
}

/// The inflow nearest to the present one from which a reach can deliver a pinned discharge, while
/// it gains or loses no greater a fraction than it does now.
double inflowFor(Discharge now, double pinned) {
    const double inProportion = now.out > 0 ? now.in * pinned / now.out : pinned;
    return std::clamp(now.in, std::min(pinned, inProportion), std::max(pinned, inProportion));
}

/// Lets the imbalances along a pinned river take up the change that the pin makes.
class ImbalanceTaker {
public:
    ImbalanceTaker(const Hydraulics& hydraulics, std::vector<Discharge> discharges,
                   std::vector<Supply>& supplies)
        : hydraulics_(hydraulics), discharges_(std::move(discharges)), supplies_(supplies) {}

    /// `change` is what is to be added to the reach's inflow.
    void takeAbove(int reach, double change) {
        const ReachGraph& graph = hydraulics_.graph;
        while (!graph.above(reach).inflows.empty() && !graph.above(reach).isFork()) {
            reach = largestOf(graph.above(reach).inflows);
            if (supplies_[reach].target) {
                return;
            }
            const double taken = -limitedTo(imbalanceOf(reach), -change);
            discharges_[reach].out += taken;
            change -= taken;
            resupply(reach);
        }
    }

    /// `change` is what has been added to the reach's outflow.
    void takeBelow(int reach, double change) {
        const ReachGraph& graph = hydraulics_.graph;
        while (!graph.below(reach).isOutlet() && !graph.below(reach).isFork()) {
            reach = graph.below(reach).outflows.front();
            if (supplies_[reach].target) {
                return;
            }
            const double taken = limitedTo(imbalanceOf(reach), change);
            discharges_[reach].in += taken;
            change -= taken;
            resupply(reach);
        }
    }

private:
    /// Clamps a value between 0 and a limit of either sign.
    static double limitedTo(double value, double limit) {
        return std::clamp(value, std::min(limit, 0.0), std::max(limit, 0.0));
    }

    int largestOf(const std::vector<int>& reaches) const {
        return std::ranges::max(reaches, {}, [&](int reach) { return discharges_[reach].out; });
    }

    /// Returns the gain that a reach's given discharge forces on it, or 0 if that is plausible.
    double imbalanceOf(int reach) const {
        const auto [in, out] = discharges_[reach];
        const bool isBalanced = out >= leastBalancedRatio * in && out <= greatestBalancedRatio * in;
        return isBalanced || !hydraulics_.network.reaches[reach]->discharge ? 0 : out - in;
    }

    void resupply(int reach) {
        const Supply changed =
            supplyFor(discharges_[reach], hydraulics_.graph.above(reach).inflows.empty());
        supplies_[reach].gain = changed.gain;
        supplies_[reach].kept = changed.kept;
    }

    const Hydraulics& hydraulics_;
    std::vector<Discharge> discharges_;
    std::vector<Supply>& supplies_;
};

void reportIfUnmet(const FlowPin& pin, int reach, const Supply& supply, Hydraulics& hydraulics,
                   const std::vector<Discharge>& discharges) {
    const auto [in, out] = discharges[reach];
    double forkInflow = 0;
    for (const int branch : hydraulics.graph.above(reach).outflows) {
        forkInflow += discharges[branch].in;
    }
    const double met = pin.kind == PinKind::Share ? in / forkInflow : out;
    std::string fault;
    if (std::abs(met - pin.value) > 1e-6 * pin.value) {
        fault = fmt::format("comes out as {:.4g}", met);
    } else if (pin.kind == PinKind::Discharge && std::abs(supply.wantedInflow() - in) > 0.1 * in) {
        fault = fmt::format(
            "gets {:.4g} m³/s from upstream, so the difference seeps in or out through its bed",
            in);
    }
    if (!fault.empty()) {
        hydraulics.problems.push_back(
            {"conflicting-annotation",
             fmt::format("{} {}. Check the other pins.", describe(pin), fault), pin.position});
    }
}

} // namespace

std::vector<Discharge> applyPins(Hydraulics& hydraulics, const std::vector<int>& order,
                                 const std::vector<FlowPin>& pins,
                                 const std::vector<Discharge>& discharges) {
    std::vector<Supply> supplies;
    supplies.reserve(discharges.size());
    for (int reach = 0; reach < std::ssize(discharges); ++reach) {
        supplies.push_back(
            supplyFor(discharges[reach], hydraulics.graph.above(reach).inflows.empty()));
    }
    std::vector<std::pair<FlowPin, int>> placed;
    for (const FlowPin& pin : pins) {
        if (const auto reach =
                pin.kind == PinKind::Level ? std::nullopt : placePin(pin, hydraulics, discharges)) {
            (pin.kind == PinKind::Share ? supplies[*reach].share : supplies[*reach].target) =
                pin.value;
            placed.emplace_back(pin, *reach);
        }
    }
    ImbalanceTaker taker(hydraulics, discharges, supplies);
    for (const auto& [pin, reach] : placed) {
        if (pin.kind == PinKind::Discharge) {
            const double inflow = inflowFor(discharges[reach], pin.value);
            supplies[reach].targetInflow = inflow;
            taker.takeAbove(reach, inflow - discharges[reach].in);
            taker.takeBelow(reach, pin.value - discharges[reach].out);
        }
    }
    std::vector<Discharge> pinned = balance(hydraulics.graph, order, supplies);
    for (const auto& [pin, reach] : placed) {
        reportIfUnmet(pin, reach, supplies[reach], hydraulics, pinned);
    }
    return pinned;
}

} // namespace thalweg
