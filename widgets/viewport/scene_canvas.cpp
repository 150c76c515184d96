#include "viewport/scene_canvas.h"

#include "support/theme.h"

#include <QOpenGLContext>
#include <QOpenGLFunctions>

namespace thalweg {

SceneCanvas::~SceneCanvas() {
    makeCurrent();
    blitter_.destroy();
    doneCurrent();
}

void SceneCanvas::draw(const SceneView& view) {
    // A GPU has time to smooth the edges of hills by drawing finer than the screen.
    const double scale = isSoftware() ? 1 : std::max(devicePixelRatioF(), 2.0);
    renderer_.draw(view, (size() * scale).expandedTo({1, 1}));
    update();
}

void SceneCanvas::paintGL() {
    QOpenGLFunctions& gl = *context()->functions();
    gl.glClearColor(colours::well.redF(), colours::well.greenF(), colours::well.blueF(), 1);
    gl.glClear(GL_COLOR_BUFFER_BIT);
    if (renderer_.textureName() != 0 && (blitter_.isCreated() || blitter_.create())) {
        blitter_.bind();
        blitter_.blit(renderer_.textureName(), {}, QOpenGLTextureBlitter::OriginBottomLeft);
        blitter_.release();
    }
}

} // namespace thalweg
