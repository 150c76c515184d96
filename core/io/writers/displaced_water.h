#pragma once

#include "bake/exporter.h"

namespace thalweg {

/// Returns a water mesh with the map "crest_height" added to its levels, and finer where that needs
/// it. Its shore stays where it is, and its slopes stay those of the level.
ExportMesh displacedWater(ExportJob& job, ExportMesh water);

} // namespace thalweg
