#pragma once

#include "scene/offscreen_engine.h"
#include "scene/scene_view.h"
#include "scene/shaded_mesh.h"

#include <deque>

namespace thalweg {

/// The user's own meshes: a scene, placed assets and boulders. Each asset is one batch of
/// instances, and a rougher one for those that look small.
class DrawnMeshes {
public:
    explicit DrawnMeshes(OffscreenEngine& engine) : engine_(engine) {}

    void update(const SceneView& view);

private:
    void load(const UserMeshes& meshes);
    void addBatch(std::size_t number, const MeshTriangles& triangles, std::size_t firstVertex,
                  std::size_t vertexCount);

    OffscreenEngine& engine_;
    std::map<Key, std::size_t>
        firstBatches_;               ///< For each asset, its fine batch. The rough one is next.
    std::deque<ShadedMesh> batches_; ///< Qt3D owns their nodes, so they are used again.
};

} // namespace thalweg
