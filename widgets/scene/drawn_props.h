#pragma once

#include "scene/offscreen_engine.h"
#include "scene/scene_view.h"
#include "scene/shaded_mesh.h"

namespace thalweg {

/// Stones and plants, each in the detail that its size on the screen calls for.
class DrawnProps {
public:
    explicit DrawnProps(OffscreenEngine& engine) : engine_(engine) {}

    /// It may be called on any thread, before `update`.
    void prepare(const SceneView& view);
    void update();

private:
    ShadedMesh& meshOf(int batch);

    OffscreenEngine& engine_;
    /// There is a batch for each level of each kind. It is made when it is first needed.
    std::map<int, ShadedMesh> batches_;
    std::vector<std::array<Vec4, 3>> vertices_;
    std::vector<std::array<Vec4, 4>> props_; ///< They are sorted by batch.
    std::vector<std::size_t> counts_;
};

} // namespace thalweg
