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
    /// It may be called on any thread, before `update`.
    void prepare(const SceneView& view, const ViewedWater& water);
    void update(const SceneView& view);

private:
    void setTextures(const SceneView& view);
    void listSprites(const Camera& camera);
    void listPatches(const ViewedWater& water);

    OffscreenEngine& engine_;
    std::vector<std::shared_ptr<const WaveTexture>> uploaded_;
    Qt3DRender::QAbstractTexture* texture_ = nullptr;
    Sprites sprites_;
    Patches patches_;
    double seconds_ = 0;

    std::vector<std::array<Vec4, 3>> particles_;
    std::vector<Vec4> patchMaps_;
    std::vector<int> bins_;
};

} // namespace thalweg
