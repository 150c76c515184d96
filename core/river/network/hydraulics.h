#pragma once

#include "base/problem.h"
#include "network/balance.h"

namespace thalweg {

enum class PinKind { Discharge, Share, Level };

/// Sets the discharge (m³/s) of the reach nearest to a point, that reach's share of the fork above
/// it, or the water's level there.
struct FlowPin {
    PinKind kind = PinKind::Discharge;
    Point position;
    double value = 0;

    friend bool operator==(const FlowPin&, const FlowPin&) = default;
};

const char* nameOf(PinKind kind);
std::string describe(const FlowPin& pin);
/// How many metres from the centre line of a reach this wide a pin may lie.
double pinRange(double width);

struct ReachFlow {
    Discharge discharge;
    double width = 0;
    double depth = 0;
    bool onLoop = false;
    bool isSurveyed = false;
};

/// A network with every reach's discharge and size worked out.
struct Hydraulics {
    RiverNetwork network;
    ReachGraph graph;
    std::vector<ReachFlow> flows;
    double stage = 1; ///< The discharges are this many times those that shaped the channel.
    Problems problems;

    std::size_t bytes() const;
};

struct SizeSettings {
    double dischargeScale = 1;
    double widthScale = 1;
    /// Estimated widths are at least this many metres. At the common pixel size of 1 m, a narrower
    /// stream is too few pixels wide to keep a drifting particle afloat.
    double leastWidth = 3;
    /// Multiplies every discharge after the channel has been sized.
    double stage = 1;
    bool isSurveyed = false; ///< The terrain holds the bed of each reach that does not say.
};

/// Balances discharge at every junction, then estimates missing widths and depths from it.
/// Throws if reaches flow round in a circle.
Hydraulics solveHydraulics(RiverNetwork network, const std::vector<FlowPin>& pins = {},
                           const SizeSettings& settings = {});

/// Does the same, without the search for ends that should have been joined, which takes longer.
Hydraulics balanceHydraulics(RiverNetwork network, const std::vector<FlowPin>& pins = {},
                             const SizeSettings& settings = {});

/// Some of the reaches, with the flows that they have in the whole, and the structures on them.
/// `network` may be a later state of the same reaches. The result has no areas.
Hydraulics partOf(const Hydraulics& whole, const RiverNetwork& network,
                  const std::vector<int>& reaches);

/// Adds the reaches that meet some others. The result is sorted.
std::vector<int> withNeighbours(const ReachGraph& graph, const std::vector<int>& reaches);

} // namespace thalweg
