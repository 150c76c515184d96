#pragma once

#include "hydraulics/channel_section.h"

#include <optional>
#include <span>

namespace thalweg {

/// Faster water than this breaks up, and loses the rest of its energy where it is.
inline constexpr double greatestFroude = 3;

struct HydraulicJump {
    double fraction = 0; ///< How far along its stretch it stands, from 0 to 1.
    double loss = 0;     ///< The metres of head that are lost in it.
};

/// The flow at a section, and in the stretch that leads down to it.
struct SectionFlow {
    double depth = 0;
    bool isRapid = false; ///< The flow is critical or supercritical.
    double loss = 0;      ///< The metres of head that the stretch loses, its jump included.
    std::optional<HydraulicJump> jump;
};

/// The head that would be left over between two sections, if they had these depths.
double headSurplus(const ChannelSection& upper, double upperDepth, const ChannelSection& lower,
                   double lowerDepth);

/// Solves steady, gradually varied flow through some sections, given in order downstream. Each of
/// the two depths counts only if the flow at its end cannot be reached from within the channel: if
/// it enters supercritical, or leaves subcritical.
std::vector<SectionFlow> steadyProfile(std::span<const ChannelSection> sections, double inletDepth,
                                       double outletDepth);

} // namespace thalweg
