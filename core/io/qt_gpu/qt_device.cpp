#include "qt_gpu/qt_device.h"

#include <QOpenGLContext>
#include <QThread>

namespace thalweg {
namespace {

constexpr std::pair computeVersion(4, 3);

/// Between uses the context belongs to no thread, so that any may take it.
class QtContext : public GlContext {
public:
    explicit QtContext(QOffscreenSurface& surface) : surface_(surface) {
        context_.setFormat(surface.requestedFormat());
        context_.create();
        context_.moveToThread(nullptr);
    }

    ~QtContext() override { context_.moveToThread(QThread::currentThread()); }

    bool makeCurrent() override {
        context_.moveToThread(QThread::currentThread());
        // Qt settles for an older version where it must.
        return context_.isValid() && !context_.isOpenGLES() &&
               context_.format().version() >= computeVersion && context_.makeCurrent(&surface_);
    }

    void doneCurrent() override {
        context_.doneCurrent();
        context_.moveToThread(nullptr);
    }

    Function functionNamed(const char* name) override { return context_.getProcAddress(name); }

private:
    QOffscreenSurface& surface_;
    QOpenGLContext context_;
};

} // namespace

QtGlDevice::QtGlDevice() {
    QSurfaceFormat format;
    format.setVersion(computeVersion.first, computeVersion.second);
    format.setProfile(QSurfaceFormat::CoreProfile);
    surface_.setFormat(format);
    surface_.create();
    useGlDevice([this] { return std::make_unique<QtContext>(surface_); });
}

QtGlDevice::~QtGlDevice() {
    useGlDevice({});
}

} // namespace thalweg
