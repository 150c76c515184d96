#pragma once

#include "base/problem.h"
#include "repair/declarations.h"

namespace thalweg {

/// Reverses reaches until no water flows in a circle. A ring becomes two arms, from where water
/// enters it to where water leaves. Only reaches on a circle are turned, and preferably those whose
/// direction is not declared.
void breakCycles(std::vector<Reach>& reaches, const Declarations& declarations, Problems& problems);

} // namespace thalweg
