#pragma once

#include <array>
#include <filesystem>
#include <vector>

namespace thalweg {

struct MeshFile {
    std::vector<std::array<double, 3>> vertices;
    std::vector<std::array<int, 3>> triangles;
};

/// Reads OBJ, PLY, STL or OFF, as the file's extension says. Throws if it has no faces.
MeshFile readMeshFile(const std::filesystem::path& path);

} // namespace thalweg
