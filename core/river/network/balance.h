#pragma once

#include "network/reach_graph.h"

namespace thalweg {

/// No target dries up a source or a branch altogether: each keeps this share of its guess.
inline constexpr double leastShare = 0.02;

/// What is known or guessed about the water in one reach. Discharges are in m³/s.
struct Supply {
    /// The discharge that it must have at its downstream end.
    std::optional<double> target;
    /// The inflow that it draws to meet the target, if that differs from the target.
    std::optional<double> targetInflow;
    /// The share that it must take of the fork above it.
    std::optional<double> share;
    /// Its claim on whatever a fork has left after targets and shares.
    double conveyance = 1;
    /// Water that it adds, or carries throughout if it is a source. Scaled to suit targets below.
    double gain = 0;
    /// If set, `gain` is dropped where the water above comes from targets.
    bool gainIsGuess = false;
    /// The fraction of its inflow that a losing reach passes on.
    double kept = 1;

    double wantedInflow() const { return targetInflow.value_or(target.value_or(0)); }
};

/// Returns the supply that reproduces a discharge, and follows any change upstream.
Supply supplyFor(Discharge discharge, bool isSource);

/// Returns discharges that balance at every junction and meet every target. A target first scales
/// the gains above it; what is still missing then seeps in or out along its own reach. `order` is
/// the graph's `downstreamOrder`.
std::vector<Discharge> balance(const ReachGraph& graph, const std::vector<int>& order,
                               std::vector<Supply> supplies);

} // namespace thalweg
