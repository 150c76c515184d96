#pragma once

#include "base/point.h"

#include <array>
#include <filesystem>
#include <vector>

namespace thalweg {

/// A place in an engine's scene: metres east and north of its origin, and metres up.
struct ScenePoint {
    Point position;
    double height = 0;
};

using SceneTriangle = std::array<ScenePoint, 3>;

/// The triangles of those meshes in a .glb whose names begin with `prefix`.
std::vector<SceneTriangle> trianglesInGlb(const std::filesystem::path& file,
                                          const std::string& prefix);
std::vector<std::string> meshNamesInGlb(const std::filesystem::path& file);

} // namespace thalweg
