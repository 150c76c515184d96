#pragma once

#include "flow/bank_values.h"
#include "flow/stream_function.h"

namespace thalweg {

/// Returns ψ at each node, by inverse distance weighting of the banks' values. It returns nothing
/// where ψ is many-valued, or where seepage would make it jump.
std::optional<std::vector<double>> interpolateBanks(const Bed& bed, const MeshNodes<3>& nodes,
                                                    const BankValues& values,
                                                    const FlowSettings& settings);

} // namespace thalweg
