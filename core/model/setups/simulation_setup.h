#pragma once

#include "evaluator/evaluator.h"
#include "evaluator/simulation.h"

namespace thalweg {

/// Throws, before any large work, if the region is dry or would not fit in memory.
std::unique_ptr<Simulation> startFlowSimulation(const NodeContext& context);

/// Its extent, or else that of all the water.
Box simulatedRegionOf(const NodeContext& context);

inline bool hasFreeSurface(const Node& simulation) {
    return simulation.get<std::string>("solver") == "shallow-water";
}

} // namespace thalweg
