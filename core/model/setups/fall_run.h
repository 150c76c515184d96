#pragma once

#include "evaluator/evaluator.h"
#include "evaluator/simulation.h"

namespace thalweg {

/// Throws, before any large work, if it would not fit in memory or on the disk. It goes on from
/// where an interrupted run of the same inputs had got to.
std::unique_ptr<Simulation> startWaterfall(const NodeContext& context);

} // namespace thalweg
