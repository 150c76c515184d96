#pragma once

#include "bake/exporter.h"
#include "uv_mesh.h"

namespace thalweg {

/// Returns the water's mesh with UVs from 0 to 1. The river is straightened, cut into lengths, and
/// packed side by side, with V downstream. `gutter` is the UV that is left between them.
UvMesh atlasAlongRivers(const ExportMesh& water, const std::vector<ExportReach>& reaches,
                        double gutter);

} // namespace thalweg
