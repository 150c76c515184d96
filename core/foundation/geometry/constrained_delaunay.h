#pragma once

#include "geometry/triangle_mesh.h"

namespace thalweg {

/// The constrained Delaunay triangulation of the convex hull of some points, as their indices. Only
/// the first of equal points is used. An edge that would cross an earlier one is left out.
std::vector<Triangle> constrainedDelaunay(std::span<const Point> points,
                                          std::span<const std::array<int, 2>> edges);

} // namespace thalweg
