#pragma once

#include "scene/offscreen_engine.h"
#include "scene/scene_view.h"
#include "scene/shaded_mesh.h"

namespace thalweg {

/// The frames of the nearest waterfalls, in place of the river's surface there.
class DrawnFalls {
public:
    explicit DrawnFalls(OffscreenEngine& engine);

    /// `waterFiles` are the shaders with which the tiles shade their water.
    void setShaders(const QStringList& waterFiles);
    void update(const SceneView& view);

private:
    using Moment = std::pair<std::shared_ptr<const JoinedFall>, int>;

    static std::vector<Moment> momentsIn(const SceneView& view);
    void setSurfaces();
    void setPlaces(const Position& target);

    ShaderInputs& inputs_;
    ShadedMesh mesh_;
    std::vector<Moment> moments_;
};

} // namespace thalweg
