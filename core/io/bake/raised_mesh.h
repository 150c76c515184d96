#pragma once

#include "bake/job_geometry.h"
#include "flow/cell_flow.h"

namespace thalweg {

/// Adds a simulation's rise to the levels of a mesh, and divides the edges that would miss its
/// shape.
void raiseMesh(const Rise& rise, ExportMesh& mesh);

} // namespace thalweg
