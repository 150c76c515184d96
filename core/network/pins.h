#pragma once

#include "network/hydraulics.h"

namespace thalweg {

/// The discharges that meet the pins and differ least from those given. A pin first takes the place
/// of any loss or sudden gain that it makes needless, on its own reach and along its river. Only
/// what is left scales the sources above it, and passes on below it.
std::vector<Discharge> applyPins(Hydraulics& hydraulics, const std::vector<int>& order,
                                 const std::vector<FlowPin>& pins,
                                 const std::vector<Discharge>& discharges);

} // namespace thalweg
