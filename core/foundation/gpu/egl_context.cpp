#include "gpu/gl_context.h"

#ifndef _WIN32

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <span>

namespace thalweg {
namespace {

std::vector<EGLDisplay> displaysOfDevices() {
    constexpr int mostDevices = 32;
    const auto query =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, mostDevices> devices{};
    EGLint count = 0;
    if (query != nullptr) {
        query(mostDevices, devices.data(), &count);
    }
    std::vector<EGLDisplay> displays;
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
        displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    }
    return displays;
}

EGLContext contextOn(EGLDisplay display) {
    constexpr std::array<EGLint, 7> wishes{EGL_CONTEXT_MAJOR_VERSION,
                                           4,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           3,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_NONE};
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
        return EGL_NO_CONTEXT;
    }
    eglBindAPI(EGL_OPENGL_API);
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wishes.data());
}

class EglContext : public GlContext {
public:
    EglContext(EGLDisplay display, EGLContext context) : display_(display), context_(context) {}

    /// The display stays, since other contexts may be on it.
    ~EglContext() override { eglDestroyContext(display_, context_); }

    bool makeCurrent() override {
        eglBindAPI(EGL_OPENGL_API);
        return eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
    }

    void doneCurrent() override {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }

    Function functionNamed(const char* name) override { return eglGetProcAddress(name); }

private:
    EGLDisplay display_;
    EGLContext context_;
};

} // namespace

std::vector<GlDevice> eglDevices() {
    std::vector<GlDevice> devices;
    for (EGLDisplay display : displaysOfDevices()) {
        devices.emplace_back([display] {
            EGLContext context = contextOn(display);
            return context == EGL_NO_CONTEXT ? nullptr
                                             : std::make_unique<EglContext>(display, context);
        });
    }
    return devices;
}

} // namespace thalweg

#else

std::vector<thalweg::GlDevice> thalweg::eglDevices() {
    return {};
}

#endif
