#pragma once

#include "scene/offscreen_engine.h"
#include "scene/scene_view.h"
#include "scene/shaded_mesh.h"

namespace thalweg {

/// Stones and plants, each in the detail that its size on the screen calls for.
class DrawnProps {
public:
    explicit DrawnProps(OffscreenEngine& engine) : engine_(engine) {}

    void update(const SceneView& view);

private:
    ShadedMesh& meshOf(int batch);

    OffscreenEngine& engine_;
    /// There is a batch for each level of each kind. It is made when it is first needed.
    std::map<int, ShadedMesh> batches_;
    std::vector<std::array<Vec4, 3>> vertices_;
};

} // namespace thalweg
