#pragma once

#include "scene/drawn_crests.h"
#include "scene/drawn_falls.h"
#include "scene/drawn_look.h"
#include "scene/drawn_masonry.h"
#include "scene/drawn_meshes.h"
#include "scene/drawn_obstacles.h"
#include "scene/drawn_particles.h"
#include "scene/drawn_props.h"
#include "scene/drawn_ripples.h"
#include "scene/drawn_tiles.h"
#include "scene/drawn_wattle.h"

namespace thalweg {

/// Draws ground, water and sky, and all that is on them. Nothing outside this folder uses Qt3D.
class SceneRenderer {
public:
    /// Throws if there is no OpenGL 4.3.
    SceneRenderer();

    const GpuInfo& gpu() const { return gpu_; }

    /// `size` is in the texture's pixels, which may be finer than the camera's.
    void draw(const SceneView& view, QSize size);

    /// Moves sprites and patches on, as drawing that view would.
    void advance(const SceneView& view);
    unsigned textureName() const { return engine_.textureName(); }
    QImage capture() { return engine_.capture(); }

private:
    /// Makes the meshes that only some worlds need, as each costs time in every frame.
    void addWhatIsNeeded(const SceneView& view);
    void setCamera(const Camera& camera);
    void setDisplay(const SceneView& view);

    GpuInfo gpu_;
    OffscreenEngine engine_;
    DrawnLook look_;
    DrawnTiles tiles_;
    DrawnObstacles obstacles_;
    DrawnProps props_;
    DrawnMeshes meshes_;
    DrawnCrests crests_;
    DrawnRipples ripples_;
    ShadedMesh sky_;
    ShadedMesh scenery_;
    std::optional<DrawnFalls> falls_;
    std::optional<DrawnParticles> particles_;
    std::optional<DrawnMasonry> masonry_;
    std::optional<DrawnWattle> wattle_;
    ViewedWater water_;
    std::optional<SceneView> drawn_;
};

} // namespace thalweg
