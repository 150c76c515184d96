#pragma once

#include "scene/drawn_crests.h"
#include "scene/drawn_falls.h"
#include "scene/drawn_masonry.h"
#include "scene/drawn_obstacles.h"
#include "scene/drawn_particles.h"
#include "scene/drawn_props.h"
#include "scene/drawn_ripples.h"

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
    /// These are made only once a world needs them, as each mesh costs time in every frame.
    struct SceneContents {
        explicit SceneContents(OffscreenEngine& engine)
            : props(engine), falls(engine), particles(engine) {}

        DrawnProps props;
        DrawnFalls falls;
        DrawnParticles particles;
    };

    void updateScatter(const SceneView& view, bool isChanged);
    void updateMasonry(const SceneView& view);
    void setTiles(const SceneView& view);
    void setCamera(const Camera& camera);
    void setLook(const SceneView& view);

    GpuInfo gpu_;
    OffscreenEngine engine_;
    TileAtlas atlas_;
    ShadedMesh tiles_;
    DrawnObstacles obstacles_;
    DrawnCrests crests_;
    DrawnRipples ripples_;
    ShadedMesh sky_;
    std::optional<SceneContents> contents_;
    std::optional<DrawnMasonry> masonry_;
    ViewedWater water_;
    std::optional<SceneView> drawn_;
};

} // namespace thalweg
