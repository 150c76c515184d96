#pragma once

#include "look/material_parameters.h"
#include "scene/offscreen_engine.h"
#include "scene/scene_view.h"

namespace thalweg {

/// The material's parameters and textures.
class DrawnLook {
public:
    explicit DrawnLook(OffscreenEngine& engine);

    void update(const SceneView& view);

private:
    void setGroundTextures(const std::shared_ptr<const RiverLook>& look);

    OffscreenEngine& engine_;
    std::shared_ptr<const RiverLook> textured_; ///< It keeps the images of `pages_` alive.
    std::vector<const TilingImage*> pages_;
    Qt3DRender::QAbstractTexture* groundTextures_ = nullptr;
};

} // namespace thalweg
