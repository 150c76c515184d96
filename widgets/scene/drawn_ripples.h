#pragma once

#include "preview/viewed_water.h"
#include "ripples/patches.h"
#include "ripples/sprites.h"
#include "scene/offscreen_engine.h"
#include "scene/scene_view.h"

namespace thalweg {

/// The textures of small waves, and the sprites or patches that carry them.
class DrawnRipples {
public:
    explicit DrawnRipples(OffscreenEngine& engine) : engine_(engine) {}

    /// Returns the shader files that define `carried` for a kind of surface.
    static QStringList filesFor(Surface surface);

    /// Moves the particles on to the view's time.
    void advance(const SceneView& view, const ViewedWater& water);
    void update(const SceneView& view, const ViewedWater& water);

private:
    void setTextures(const SceneView& view);
    void setSprites(const Camera& camera);
    void setPatches(const ViewedWater& water);

    OffscreenEngine& engine_;
    std::vector<std::shared_ptr<const WaveTexture>> uploaded_;
    Qt3DRender::QAbstractTexture* texture_ = nullptr;
    Sprites sprites_;
    Patches patches_;
    double seconds_ = 0;
};

} // namespace thalweg
