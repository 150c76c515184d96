#pragma once

#include "scene/offscreen_engine.h"
#include "scene/scene_view.h"
#include "scene/shaded_mesh.h"

namespace thalweg {

/// The walls of weirs and dams, and aqueducts with their water.
class DrawnMasonry {
public:
    explicit DrawnMasonry(OffscreenEngine& engine)
        : inputs_(engine.inputs()), mesh_(engine.scene()) {}

    void setShaders(const QStringList& waterFiles);
    void update(const SceneView& view);

private:
    ShaderInputs& inputs_;
    ShadedMesh mesh_;
    std::size_t faceCount_ = 0;
};

} // namespace thalweg
