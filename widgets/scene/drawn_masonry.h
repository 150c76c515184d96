#pragma once

#include "scene/offscreen_engine.h"
#include "scene/scene_view.h"
#include "scene/shaded_mesh.h"

namespace thalweg {

/// The walls of weirs and dams, and aqueducts with their water.
class DrawnMasonry {
public:
    explicit DrawnMasonry(OffscreenEngine& engine)
        : inputs_(engine.inputs()),
          stone_(engine.scene()),
          water_(engine.layer(OffscreenEngine::Layer::Water)) {}

    void setShaders(const QStringList& waterFiles);
    void update(const SceneView& view);

private:
    ShaderInputs& inputs_;
    ShadedMesh stone_;
    ShadedMesh water_;
    std::size_t faceCount_ = 0;
};

} // namespace thalweg
