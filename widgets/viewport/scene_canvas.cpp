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
    const double scale = isSoftware() ? 1 : devicePixelRatioF();
    renderer_.draw(view, (size() * scale).expandedTo({1, 1}));
    update();
}

void SceneCanvas::paintGL() {
    QOpenGLFunctions& gl = *context()->functions();
    gl.glClearColor(colours::well.redF(), colours::well.greenF(), colours::well.blueF(), 1);
    gl.glClear(GL_COLOR_BUFFER_BIT);
    renderer_.readFrame([this](unsigned texture) {
        if (blitter_.isCreated() || blitter_.create()) {
            blitter_.bind();
            blitter_.blit(texture, {}, QOpenGLTextureBlitter::OriginBottomLeft);
            blitter_.release();
        }
    });
}

} // namespace thalweg
