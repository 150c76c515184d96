#pragma once

#include "scene/scene_renderer.h"

#include <QOpenGLTextureBlitter>
#include <QOpenGLWidget>

namespace thalweg {

/// Shows what a `SceneRenderer` has drawn.
class SceneCanvas : public QOpenGLWidget {
public:
    /// Throws if there is no OpenGL 4.3.
    SceneCanvas() = default;
    ~SceneCanvas() override;

    bool isSoftware() const { return renderer_.gpu().isSoftware; }
    /// Do not call this from a paint event, since the renderer changes the current context.
    void draw(const SceneView& view);

protected:
    void paintGL() override;

private:
    SceneRenderer renderer_;
    QOpenGLTextureBlitter blitter_;
};

} // namespace thalweg
