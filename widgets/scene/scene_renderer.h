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
    /// Throws if there is no OpenGL 4.3. By default, a graphics card takes four samples of each
    /// pixel, and a software driver one.
    explicit SceneRenderer(std::optional<int> samples = {});

    const GpuInfo& gpu() const { return gpu_; }

    /// `size` is in the texture's pixels, which may be finer than the camera's.
    void draw(const SceneView& view, QSize size);

    /// Moves sprites and patches on, as drawing that view would.
    void advance(const SceneView& view);
    void readFrame(const std::function<void(unsigned)>& read) { engine_.readFrame(read); }
    QImage capture() { return engine_.capture(); }

private:
    /// Makes the meshes that only some worlds need, as each costs time in every frame.
    void addWhatIsNeeded(const SceneView& view);
    /// Works out, in parallel, what does not touch Qt3D.
    void prepare(const SceneView& view, bool isChanged);
    static void addScreen(Qt3DCore::QEntity* parent, const QStringList& fragmentFiles);
    void setCamera(const Camera& camera);
    void setDisplay(const SceneView& view);

    GpuInfo gpu_;
    int samples_;
    OffscreenEngine engine_;
    DrawnLook look_;
    DrawnTiles tiles_;
    DrawnObstacles obstacles_;
    DrawnProps props_;
    DrawnMeshes meshes_;
    DrawnCrests crests_;
    DrawnRipples ripples_;
    std::optional<DrawnFalls> falls_;
    std::optional<DrawnParticles> particles_;
    std::optional<DrawnMasonry> masonry_;
    std::optional<DrawnWattle> wattle_;
    ViewedWater water_;
    std::optional<SceneView> drawn_;
};

} // namespace thalweg
