#pragma once

#include "writers/model.h"

namespace thalweg {

/// Writes the water's triangles and a grid to find them by, so that game code can look up the
/// current at a point. docs/engines.md has the format.
void writeCurrents(ExportJob& job, const std::string& name, const ExportMesh& water,
                   const Origin& origin);

} // namespace thalweg
