#pragma once

#include "network/hydraulics.h"

namespace thalweg {

/// Returns the discharges that meet the pins and differ least from those given. A pin first cancels
/// any loss or sudden gain that it makes needless, on its own reach and along its river. Only the
/// remaining change scales the sources upstream, and passes downstream.
std::vector<Discharge> applyPins(Hydraulics& hydraulics, const std::vector<int>& order,
                                 const std::vector<FlowPin>& pins,
                                 const std::vector<Discharge>& discharges);

} // namespace thalweg
