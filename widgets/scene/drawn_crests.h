#pragma once

#include "scene/offscreen_engine.h"
#include "scene/scene_view.h"
#include "scene/shaded_mesh.h"

namespace thalweg {

/// Shockwaves, traced anew for each frame and drawn as strips over the tiles' water.
class DrawnCrests {
public:
    explicit DrawnCrests(OffscreenEngine& engine);

    /// `waterFiles` are the shaders with which the tiles shade their water.
    void setShaders(const QStringList& waterFiles);
    void update(const SceneView& view);

private:
    void setProfile(const CrestProfile& profile);

    ShaderInputs& inputs_;
    ShadedMesh strips_;
    ShadedMesh crossings_;
};

} // namespace thalweg
