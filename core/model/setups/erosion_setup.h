#pragma once

#include "erosion/erosion.h"
#include "evaluator/evaluator.h"

namespace thalweg {

/// Those of an erosion node's parameters that a preset gives values to.
std::vector<Parameter> erosionPhysicsParameters();

Window erosionWindowOf(const NodeContext& context);
/// Reads all of the ground.
ErosionSetup erosionSetupOf(const NodeContext& context);
bool erodesWithRivers(const Node& node);

} // namespace thalweg
