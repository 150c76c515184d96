#pragma once

#include "mesh_files/mesh_axes.h"

namespace thalweg {

/// A file may hold this many triangles. An asset counts once, however often it is placed.
inline constexpr std::size_t mostMeshTriangles = 2'000'000;
inline constexpr std::size_t mostMeshInstances = 100'000;

/// Whether a file is named like a mesh, even in a format that cannot be read.
bool isMeshFile(const std::filesystem::path& path);

/// Reads every instance in a glTF, OBJ, PLY, STL or OFF file, but for colliders and coarser levels
/// of detail. There is at least one. An error names the file and the cause.
std::vector<PlacedMesh> readMeshScene(const std::filesystem::path& path, const MeshFrame& frame);

/// Reads a file as one asset, which is named after it.
PlacedMesh readMeshAsset(const std::filesystem::path& path, const MeshFrame& frame);

} // namespace thalweg
