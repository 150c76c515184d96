#pragma once

#include "flow/bank_values.h"

#include <span>

namespace thalweg {

/// Deflects a stream function that was solved without obstacles round them. Treated as banks, they
/// would slow the water beside them, where it should speed up. `toBanks` has each node's distance
/// to the nearest real bank.
void turnRoundObstacles(std::span<const Bank> obstacles, const MeshNodes<3>& nodes,
                        const std::vector<double>& toBanks, std::vector<double>& stream);

} // namespace thalweg
