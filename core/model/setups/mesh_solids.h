#pragma once

#include "fields/waterfall.h"
#include "free_surface/simulation_domain.h"
#include "meshes/placed_mesh.h"

#include <stop_token>

namespace thalweg {

/// Adds a user's mesh to the solids of a waterfall's domain. It is cut into the same sections as
/// the river flows round, so it too may be open and untidy.
void addMeshSolid(const PlacedMesh& mesh, const FallBox& box, SimulationDomain& domain,
                  const std::stop_token& stop);

} // namespace thalweg
