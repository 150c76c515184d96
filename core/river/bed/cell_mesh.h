#pragma once

#include "banks/outline.h"
#include "geometry/triangle_mesh.h"

namespace thalweg {

/// Meshes the water within an outline, whose vertices come first.
TriangleMesh meshOf(const Outline& outline);

} // namespace thalweg
