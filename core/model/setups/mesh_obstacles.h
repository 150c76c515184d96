#pragma once

// Turns the user's meshes into what the water flows round and over.

#include "values/values.h"

namespace thalweg {

/// Gives each obstacle that names an asset that asset's outlines. One whose asset is missing keeps
/// its generated solid, and adds a problem.
std::shared_ptr<const ObstacleSet> withAssets(const std::shared_ptr<const ObstacleSet>& obstacles,
                                              const UserMeshes& meshes, ResultCache& cache,
                                              Problems& problems);

/// How the meshes of a scene meet the water.
struct MeshesInWater {
    Obstacles sections;
    Shoals shoals;
    std::vector<double> waterlines; ///< There is one for each mesh.
    Problems problems;

    bool empty() const { return sections.empty() && shoals.empty(); }
};

MeshesInWater meshesInWater(const UserMeshes& meshes, const BankLayout& layout,
                            const WaterLevels& levels, ResultCache& cache,
                            const std::stop_token& stop);

} // namespace thalweg
