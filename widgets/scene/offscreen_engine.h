#pragma once

#include "scene/shader_inputs.h"

#include <QImage>
#include <QOffscreenSurface>
#include <QSize>
#include <qopengl.h>

#include <functional>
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
    /// With more than one sample for each pixel, the edges of triangles are smoothed.
    explicit OffscreenEngine(int samples);
    ~OffscreenEngine();

    Qt3DCore::QEntity* scene() const { return scene_; }
    /// Qt3D draws what is in one pass in any order. The scene and then the layers are drawn into
    /// the textures `drawnColour` and `drawnDepth`, but for two. `Scenery` copies those to
    /// `sceneryColour` and `sceneryDepth`, for the water to read. `Resolved` copies several samples
    /// to the frame.
    enum class Layer { Woven, Scenery, Water, Sheets, Veils, Resolved };
    Qt3DCore::QEntity* layer(Layer layer) const { return layers_[static_cast<int>(layer)]; }

    ShaderInputs& inputs() { return inputs_; }
    /// Makes the next frame wait until new shaders are ready.
    void expectNewShaders() { isSettled_ = false; }
    /// Starts a frame, and returns when the one before it is complete. So the card draws one frame
    /// while the processor prepares the next.
    void draw(QSize size);
    /// Returns when the last frame is complete.
    void finish();

    /// Lets the current context read the frame's texture, whose bottom row is first. It calls
    /// `read` with the texture's OpenGL name, unless nothing has been drawn.
    void readFrame(const std::function<void(unsigned)>& read);
    QImage capture();

private:
    void addPasses(int samples);
    unsigned textureName() const;
    void step();

    QOffscreenSurface surface_; ///< The surface must outlive the engine.
    std::unique_ptr<Qt3DCore::QAspectEngine> engine_;
    Qt3DCore::QEntity* scene_;
    std::vector<Qt3DCore::QEntity*> layers_;
    Qt3DRender::QRenderSurfaceSelector* selector_;
    Qt3DRender::QTechniqueFilter* inputHolder_;
    ShaderInputs inputs_;
    bool isSettled_ = false;
    std::vector<Qt3DRender::QAbstractTexture*> textures_;
    Qt3DRender::QAbstractTexture* frame_ = nullptr;
    QOpenGLContext* context_ = nullptr;
    // These fences follow the last drawing of the frame, and the last reading of it.
    GLsync drawn_ = nullptr;
    GLsync read_ = nullptr;
};

} // namespace thalweg
