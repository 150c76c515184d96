#pragma once

#include "writers/model.h"

namespace thalweg {

/// Writes the loops of all the simulations into "eddies.png", if there are any, and describes them
/// in the manifest. Returns the shader function `thalwegEddies`, which plays them.
std::string writeEddyFlipbook(ExportJob& job, const Origin& origin);

} // namespace thalweg
