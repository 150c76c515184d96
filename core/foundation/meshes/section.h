#pragma once

#include "base/height_at.h"
#include "geometry/polygon.h"
#include "meshes/placed_mesh.h"

namespace thalweg {

/// Returns the outlines in which a surface cuts a mesh. They are anticlockwise and do not touch.
/// Gaps and an open back are closed, hollows are filled, and a bare wall gets some thickness.
/// `level` is called for every vertex.
std::vector<Ring> sectionOf(const PlacedMesh& mesh, const HeightAt& level);

} // namespace thalweg
