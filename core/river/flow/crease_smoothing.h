#pragma once

#include "bed/bed.h"
#include "fem/elliptic_solver.h"

namespace thalweg {

/// Irons out creases in a stream function, at which velocity would jump, by giving the triangles
/// round each vertex one flux there, with the bed's seepage counted in. A flow that is smooth
/// already does not change, nor do the values at vertices and at nodes that are not free.
void smoothCreases(const Bed& bed, const MeshNodes<3>& nodes, const std::vector<int>& roles,
                   std::vector<double>& values);

} // namespace thalweg
