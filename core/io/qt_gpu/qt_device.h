#pragma once

#include "gpu/gl_context.h"

#include <QOffscreenSurface>

namespace thalweg {

/// While this lives, compute shaders run in Qt's OpenGL contexts, which a system without EGL needs.
/// Make it on the main thread, after the QGuiApplication.
class QtGlDevice {
public:
    QtGlDevice();
    ~QtGlDevice();

private:
    /// Only the main thread can make a surface, so all contexts share this one.
    QOffscreenSurface surface_;
};

} // namespace thalweg
