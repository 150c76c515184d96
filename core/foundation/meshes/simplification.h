#pragma once

#include "meshes/placed_mesh.h"

#include <span>

namespace thalweg {

/// Returns fewer triangles on the same vertices, which stray from the surface by no more than
/// `tolerance`. Every edge of the boundary stays, so neighbouring meshes still meet.
std::vector<std::uint32_t> simplifiedWithin(std::span<const std::array<float, 3>> positions,
                                            std::span<const std::uint32_t> indices,
                                            double tolerance);

/// Returns about `count` triangles on an asset's vertices, which look like it from afar.
MeshTriangles roughTrianglesOf(const MeshAsset& asset, std::size_t count);

} // namespace thalweg
