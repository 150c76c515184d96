#include "scene/offscreen_engine.h"

#include "base/error.h"
#include "gpu/compute.h"

#include <QCoreApplication>
#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QTechniqueFilter>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QViewport>

namespace thalweg {
namespace {

using namespace Qt3DRender;

QAbstractTexture* attachTexture(QRenderTarget& target, QRenderTargetOutput::AttachmentPoint point,
                                QAbstractTexture::TextureFormat format, int samples) {
    QAbstractTexture* texture = nullptr;
    if (samples > 1) {
        texture = new QTexture2DMultisample;
        texture->setSamples(samples);
    } else {
        texture = new QTexture2D;
        const auto filter = point == QRenderTargetOutput::Color0 ? QAbstractTexture::Linear
                                                                 : QAbstractTexture::Nearest;
        texture->setMinificationFilter(filter);
        texture->setMagnificationFilter(filter);
    }
    texture->setFormat(format);
    auto* output = new QRenderTargetOutput;
    output->setAttachmentPoint(point);
    output->setTexture(texture);
    target.addOutput(output);
    return texture;
}

/// Makes a render target, and appends its depth texture and then its colour texture to `textures`.
QRenderTarget* makeTarget(int samples, std::vector<QAbstractTexture*>& textures) {
    auto* target = new QRenderTarget;
    textures.push_back(attachTexture(*target, QRenderTargetOutput::DepthStencil,
                                     QAbstractTexture::D24S8, samples));
    textures.push_back(attachTexture(*target, QRenderTargetOutput::Color0,
                                     QAbstractTexture::RGBA8_UNorm, samples));
    return target;
}

QFrameGraphNode* addSelector(QFrameGraphNode* parent, QRenderTarget* target) {
    auto* selector = new QRenderTargetSelector(parent);
    selector->setTarget(target);
    return new QViewport(selector);
}

void awaitAndDelete(QOpenGLExtraFunctions& gl, GLsync fence) {
    constexpr GLuint64 nanoseconds = 100'000'000;
    while (fence != nullptr && gl.glClientWaitSync(fence, 0, nanoseconds) == GL_TIMEOUT_EXPIRED) {
    }
    gl.glDeleteSync(fence);
}

/// It is flushed, so that another context may wait for it.
GLsync placeFence(QOpenGLExtraFunctions& gl) {
    GLsync fence = gl.glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.glFlush();
    return fence;
}

QFrameGraphNode* addClearing(QFrameGraphNode* parent) {
    auto* clear = new QClearBuffers(parent);
    clear->setBuffers(QClearBuffers::ColorDepthStencilBuffer);
    clear->setClearColor(Qt::transparent);
    return clear;
}

QList<QOpenGLContext*> sharedContexts() {
    return QOpenGLContext::globalShareContext()->shareGroup()->shares();
}

} // namespace

void prepareOpenGl() {
    // Qt3D's default renderer ignores OpenGL materials.
    qputenv("QT3D_RENDERER", "opengl");
    QSurfaceFormat format;
    format.setVersion(4, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

GpuInfo findGpu() {
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    const bool isMade = context.create() && context.makeCurrent(&surface);
    const auto [major, minor] = context.format().version();
    if (!isMade || context.isOpenGLES() || std::pair(major, minor) < std::pair(4, 3)) {
        throw Error(
            "The viewport needs OpenGL 4.3, and this display offers {}. Update the graphics "
            "driver, or on Linux use Mesa's software one (LIBGL_ALWAYS_SOFTWARE=1). The `thalweg` "
            "command imports and bakes without OpenGL.",
            isMade ? fmt::format("{}.{}", major, minor) : "none");
    }
    const QString name =
        reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER));
    return {name, isSoftwareRenderer(name.toStdString())};
}

OffscreenEngine::OffscreenEngine(int samples)
    : engine_(std::make_unique<Qt3DCore::QAspectEngine>()),
      scene_(new Qt3DCore::QEntity),
      selector_(new QRenderSurfaceSelector),
      inputHolder_(new QTechniqueFilter(selector_)),
      inputs_(inputHolder_) {
    surface_.create();
    selector_->setSurface(&surface_);
    addPasses(samples);

    auto* settings = new QRenderSettings;
    settings->setActiveFrameGraph(selector_);
    settings->setRenderPolicy(QRenderSettings::Always);
    scene_->addComponent(settings);

    // Qt3D does not say which context it has made, so we look for the one that is new.
    const QList<QOpenGLContext*> before = sharedContexts();
    engine_->setRunMode(Qt3DCore::QAspectEngine::Manual);
    engine_->registerAspect(new QRenderAspect);
    engine_->setRootEntity(Qt3DCore::QEntityPtr(scene_));
    for (QOpenGLContext* context : sharedContexts()) {
        if (context_ == nullptr && !before.contains(context)) {
            context_ = context;
        }
    }
    if (context_ == nullptr) {
        throw Error(
            "Qt3D could not start its OpenGL renderer. Check that its plugins are installed.");
    }
}

OffscreenEngine::~OffscreenEngine() {
    finish();
}

void OffscreenEngine::addPasses(int samples) {
    QRenderTarget* drawn = makeTarget(samples, textures_);
    QRenderTarget* scenery = makeTarget(1, textures_);
    for (std::size_t index = 0;
         const char* name : {"drawnDepth", "drawnColour", "sceneryDepth", "sceneryColour"}) {
        inputs_.set(name, QVariant::fromValue(textures_[index++]));
    }
    QFrameGraphNode* beforeWater = addSelector(inputHolder_, drawn);
    auto* rest = new QLayerFilter(addClearing(beforeWater));
    rest->setFilterMode(QLayerFilter::DiscardAnyMatchingLayers);
    const auto addLayer = [&](QFrameGraphNode* parent) {
        auto* layer = new QLayer;
        layer->setRecursive(true);
        layers_.emplace_back(new Qt3DCore::QEntity(scene_))->addComponent(layer);
        (new QLayerFilter(parent))->addLayer(layer);
        rest->addLayer(layer);
    };
    addLayer(beforeWater);
    addLayer(addClearing(addSelector(inputHolder_, scenery)));
    QFrameGraphNode* water = addSelector(inputHolder_, drawn);
    std::ranges::for_each(std::array{water, water, water}, addLayer);
    if (samples > 1) {
        addLayer(addClearing(addSelector(inputHolder_, makeTarget(1, textures_))));
    }
    frame_ = samples > 1 ? textures_.back() : textures_[1];
}

void OffscreenEngine::step() {
    // Qt3D learns of new nodes through events that they post to themselves.
    for (QObject* node : scene_->findChildren<Qt3DCore::QNode*>()) {
        QCoreApplication::sendPostedEvents(node, QEvent::MetaCall);
    }
    engine_->processFrame();
}

void OffscreenEngine::draw(QSize size) {
    if (selector_->externalRenderTargetSize() != size) {
        selector_->setExternalRenderTargetSize(size);
        for (QAbstractTexture* texture : textures_) {
            texture->setSize(size.width(), size.height());
        }
        isSettled_ = false;
    }
    if (!std::exchange(isSettled_, true)) {
        // Shaders and textures are made in one frame, and their names come back in the next.
        step();
        step();
    }
    if (read_ != nullptr) {
        context_->makeCurrent(&surface_);
        context_->extraFunctions()->glWaitSync(read_, 0, GL_TIMEOUT_IGNORED);
        context_->extraFunctions()->glDeleteSync(std::exchange(read_, nullptr));
    }
    step();
    context_->makeCurrent(&surface_);
    QOpenGLExtraFunctions& gl = *context_->extraFunctions();
    awaitAndDelete(gl, std::exchange(drawn_, placeFence(gl)));
    context_->doneCurrent();
}

void OffscreenEngine::finish() {
    if (context_->makeCurrent(&surface_)) {
        for (GLsync* fence : {&drawn_, &read_}) {
            awaitAndDelete(*context_->extraFunctions(), std::exchange(*fence, nullptr));
        }
        context_->doneCurrent();
    }
}

unsigned OffscreenEngine::textureName() const {
    return frame_->handle().toUInt();
}

void OffscreenEngine::readFrame(const std::function<void(unsigned)>& read) {
    if (textureName() == 0) {
        return;
    }
    QOpenGLExtraFunctions& gl = *QOpenGLContext::currentContext()->extraFunctions();
    if (drawn_ != nullptr) {
        gl.glWaitSync(drawn_, 0, GL_TIMEOUT_IGNORED);
    }
    read(textureName());
    gl.glDeleteSync(std::exchange(read_, placeFence(gl)));
}

QImage OffscreenEngine::capture() {
    QImage image(selector_->externalRenderTargetSize(), QImage::Format_RGBX8888);
    context_->makeCurrent(&surface_);
    QOpenGLFunctions& gl = *context_->functions();
    GLuint buffer = 0;
    gl.glGenFramebuffers(1, &buffer);
    gl.glBindFramebuffer(GL_FRAMEBUFFER, buffer);
    gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textureName(),
                              0);
    gl.glReadPixels(0, 0, image.width(), image.height(), GL_RGBA, GL_UNSIGNED_BYTE, image.bits());
    gl.glDeleteFramebuffers(1, &buffer);
    context_->doneCurrent();
    return image.mirrored();
}

} // namespace thalweg
