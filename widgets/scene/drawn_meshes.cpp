#include "scene/drawn_meshes.h"

#include "meshes/simplification.h"
#include "scene/shader_files.h"

#include <ranges>

namespace thalweg {
namespace {

constexpr std::size_t roughTriangles = 160;
constexpr double roughMeshPixels = 30;

using MeshInstance = std::array<Vec4, 4>;

Vec4 widenedVector(Vector3 vector, double fourth = 0) {
    return {vector.x, vector.y, vector.z, static_cast<float>(fourth)};
}

/// Calls `visit(mesh, waterline)` for each instance that the frame has.
template <typename Visit>
void forEachInstance(const SceneView& view, Visit visit) {
    const World& world = *view.frame->world;
    const UserMeshes& meshes = *world.water->meshes;
    for (std::size_t index = 0; index < meshes.scene.size(); ++index) {
        PlacedMesh mesh = meshes.scene[index];
        const double waterline = world.water->waterlineOf(index);
        // With no terrain, the view lays all water at the height 0.
        const double drop = world.terrain || waterline < mesh.bounds().bottom - 100 ? 0 : waterline;
        mesh.height -= drop;
        visit(mesh, waterline - drop);
    }
    for (const ShownObstacle& shown : view.frame->obstacles) {
        if (std::optional<PlacedMesh> mesh = shown.obstacle->mesh) {
            mesh->height += shown.height;
            visit(*mesh, shown.height);
        }
    }
    for (const auto& props : view.frame->scatter.boulders) {
        for (Prop boulder : meshes.boulders.empty() ? std::span<const Prop>() : props->all) {
            boulder.height = world.terrain ? boulder.height : boulder.overWater;
            visit(meshes.boulderFor(boulder), boulder.height - boulder.overWater);
        }
    }
}

} // namespace

void DrawnMeshes::addBatch(std::size_t number, const MeshTriangles& triangles,
                           std::size_t firstVertex, std::size_t vertexCount) {
    if (number == batches_.size()) {
        ShadedMesh& mesh = batches_.emplace_back(engine_.scene());
        mesh.setShaders({"scene.glsl", "user_mesh.vert"},
                        landFiles() + QStringList{"user_mesh.frag"});
        mesh.showBothSides();
        engine_.expectNewShaders();
    }
    Triangles own;
    for (std::size_t vertex = firstVertex; vertex < firstVertex + vertexCount; ++vertex) {
        own.corners.push_back({static_cast<float>(vertex), static_cast<float>(number), 0});
    }
    for (const auto& triangle : triangles) {
        own.indices.insert(own.indices.end(), triangle.begin(), triangle.end());
    }
    batches_[number].setTriangles(own);
}

void DrawnMeshes::load(const UserMeshes& meshes) {
    std::map<Key, const MeshAsset*> assets;
    for (const auto* list : {&meshes.scene, &meshes.assets, &meshes.boulders}) {
        for (const PlacedMesh& mesh : *list) {
            assets[mesh.asset->key] = mesh.asset.get();
        }
    }
    if (std::ranges::equal(assets | std::views::keys, firstBatches_ | std::views::keys)) {
        return;
    }
    firstBatches_.clear();
    std::vector<std::array<Vec4, 3>> vertices;
    for (const auto& [key, asset] : assets) {
        const std::size_t first = 2 * firstBatches_.size();
        firstBatches_[key] = first;
        addBatch(first, asset->triangles, vertices.size(), asset->positions.size());
        addBatch(first + 1, roughTrianglesOf(*asset, roughTriangles), vertices.size(),
                 asset->positions.size());
        for (std::size_t vertex = 0; vertex < asset->positions.size(); ++vertex) {
            vertices.push_back({widenedVector(asset->positions[vertex]),
                                widenedVector(asset->normals[vertex]),
                                widenedVector(asset->colours[vertex])});
        }
    }
    engine_.inputs().setBlock("MeshVertices", vertices);
}

void DrawnMeshes::update(const SceneView& view) {
    if (!view.frame->world) {
        return;
    }
    load(*view.frame->world->water->meshes);
    const Lens lens(view.camera);
    const Position& target = view.camera.target;
    std::vector<std::vector<MeshInstance>> lists(batches_.size());
    forEachInstance(view, [&](const PlacedMesh& mesh, double waterline) {
        const MeshBounds bounds = mesh.bounds();
        const double size = norm(bounds.size());
        const auto [across, ahead] = lens.toView({bounds.plan.centre(), bounds.top});
        const double pixels = size / lens.metresPerPixelAt({bounds.plan.centre(), bounds.top});
        const bool isAround = !view.camera.isTop() && std::abs(ahead) < size;
        const auto batch = firstBatches_.find(mesh.asset->key);
        if (batch != firstBatches_.end() &&
            (isAround ||
             (pixels > 1 && view.camera.maySee(bounds.plan, bounds.bottom, bounds.top)))) {
            const auto [x, y, z] = mesh.basis.axes;
            // From above, what is dry lies over the ground by its own height.
            const double base = std::max(waterline, bounds.bottom - 1);
            lists[batch->second + (isAround || pixels > roughMeshPixels ? 0 : 1)].push_back(
                {widenedVector(x), widenedVector(y), widenedVector(z),
                 toVec4(mesh.position - target.map, mesh.height - target.height,
                        base - target.height)});
        }
    });
    std::vector<MeshInstance> all;
    std::vector<int> firsts;
    for (std::size_t batch = 0; batch < lists.size(); ++batch) {
        firsts.push_back(static_cast<int>(all.size()));
        all.insert(all.end(), lists[batch].begin(), lists[batch].end());
        batches_[batch].setInstanceCount(lists[batch].size());
    }
    engine_.inputs().setBlock("MeshInstances", all);
    engine_.inputs().setBlock("MeshBatches", firsts);
}

} // namespace thalweg
