#pragma once

#include "meshes/placed_mesh.h"

#include <filesystem>

namespace thalweg {

/// How the coordinates in a user's mesh files lie on the map.
struct MeshFrame {
    /// This is one of `meshAxesPresets`, or where X, Y and Z point, such as "east,north,up". A unit
    /// may follow after a comma.
    std::string axes = "y-up";
    Point origin;
    double height = 0;

    friend bool operator==(const MeshFrame&, const MeshFrame&) = default;
};

const std::vector<std::string>& meshAxesPresets();
const std::vector<std::string>& meshUnits();

/// Returns the map from a file's coordinates to metres east, north and up. A program's preset
/// stands for what it writes by default in that file's format. Throws a `UsageError` for bad text.
Basis basisOf(const std::string& axes, const std::filesystem::path& file);

bool isGltf(const std::filesystem::path& file);

} // namespace thalweg
