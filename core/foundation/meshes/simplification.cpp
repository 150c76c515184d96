#include "meshes/simplification.h"

#include <meshoptimizer.h>

namespace thalweg {

std::vector<std::uint32_t> simplifiedWithin(std::span<const std::array<float, 3>> positions,
                                            std::span<const std::uint32_t> indices,
                                            double tolerance) {
    const float* first = positions.front().data();
    constexpr std::size_t stride = sizeof(positions.front());
    const float extent = meshopt_simplifyScale(first, positions.size(), stride);
    std::vector<std::uint32_t> kept(indices.size());
    kept.resize(meshopt_simplify(
        kept.data(), indices.data(), indices.size(), first, positions.size(), stride, 0,
        static_cast<float>(tolerance / extent), meshopt_SimplifyLockBorder, nullptr));
    return kept;
}

MeshTriangles roughTrianglesOf(const MeshAsset& asset, std::size_t count) {
    if (asset.triangles.size() <= count) {
        return asset.triangles;
    }
    MeshTriangles kept(asset.triangles.size());
    const std::size_t indices = meshopt_simplifySloppy(
        kept.front().data(), asset.triangles.front().data(), 3 * kept.size(),
        &asset.positions.front().x, asset.positions.size(), sizeof(Vector3), 3 * count, 1.0F);
    kept.resize(indices / 3);
    return kept;
}

} // namespace thalweg
