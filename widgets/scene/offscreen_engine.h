#pragma once

#include "scene/shader_inputs.h"

#include <QImage>
#include <QOffscreenSurface>
#include <QSize>

#include <memory>

class QOpenGLContext;
namespace Qt3DCore {
class QAspectEngine;
class QEntity;
} // namespace Qt3DCore
namespace Qt3DRender {
class QAbstractTexture;
class QRenderSurfaceSelector;
} // namespace Qt3DRender

namespace thalweg {

/// Call this before the application object is made.
void prepareOpenGl();

struct GpuInfo {
    QString name;
    bool isSoftware = false;
};

/// Throws an `Error` that says what is missing, unless there is OpenGL 4.3.
GpuInfo findGpu();

/// Steps Qt3D manually, and draws into a texture that the application's other contexts share.
class OffscreenEngine {
public:
    OffscreenEngine();
    ~OffscreenEngine();

    Qt3DCore::QEntity* scene() const { return scene_; }
    /// Qt3D draws what is in one pass in any order. The scene and then what is woven are drawn into
    /// the textures `sceneryColour` and `sceneryDepth`. The other layers are drawn into the frame,
    /// in turn.
    enum class Layer { Woven, Scenery, Water, Sheets, Veils };
    Qt3DCore::QEntity* layer(Layer layer) const { return layers_[static_cast<int>(layer)]; }

    ShaderInputs& inputs() { return inputs_; }
    /// Makes the next frame wait until new shaders are ready.
    void expectNewShaders() { isSettled_ = false; }
    /// Draws a frame, and returns when it is complete.
    void draw(QSize size);

    /// Returns the OpenGL name of the frame's texture, whose bottom row is first.
    unsigned textureName() const;
    QImage capture();

private:
    void addPasses();
    void step();

    QOffscreenSurface surface_; ///< The surface must outlive the engine.
    std::unique_ptr<Qt3DCore::QAspectEngine> engine_;
    Qt3DCore::QEntity* scene_;
    std::vector<Qt3DCore::QEntity*> layers_;
    Qt3DRender::QRenderSurfaceSelector* selector_;
    Qt3DRender::QTechniqueFilter* inputHolder_;
    ShaderInputs inputs_;
    bool isSettled_ = false;
    std::vector<Qt3DRender::QAbstractTexture*> textures_; ///< The frame's is the last.
    QOpenGLContext* context_ = nullptr;
};

} // namespace thalweg
