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
    /// It may be called on any thread, before `update`.
    void prepare(const SceneView& view);
    void update();

private:
    void setProfile(const CrestProfile& profile);

    ShaderInputs& inputs_;
    ShadedMesh strips_;
    ShadedMesh crossings_;

    CrestProfile profile_ = WaveSettings().crestProfile();
    std::vector<std::array<Vec4, 4>> quads_; ///< Those that cross no other come first.
    std::size_t stripCount_ = 0;
    std::vector<int> crossingLists_;
};

} // namespace thalweg
