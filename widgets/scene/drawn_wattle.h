#pragma once

#include "scene/offscreen_engine.h"
#include "scene/scene_view.h"
#include "scene/shaded_mesh.h"

namespace thalweg {

/// Woven revetments, as strips through whose volume element each pixel casts a ray.
class DrawnWattle {
public:
    explicit DrawnWattle(OffscreenEngine& engine);

    void update(const SceneView& view);

private:
    ShaderInputs& inputs_;
    ShadedMesh mesh_;
    std::size_t quadCount_ = 0;
};

} // namespace thalweg
