#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace thalweg {

#ifdef _WIN32
inline constexpr bool hasEgl = false;
#else
inline constexpr bool hasEgl = true;
#endif

/// An OpenGL 4.3 context that draws nothing. It may pass from thread to thread between uses.
class GlContext {
public:
    using Function = void (*)();

    virtual ~GlContext() = default;

    virtual bool makeCurrent() = 0;
    virtual void doneCurrent() = 0;
    /// The context must be current.
    virtual Function functionNamed(const char* name) = 0;
};

/// Makes a context on one device, or returns null if that device cannot.
using GlDevice = std::function<std::unique_ptr<GlContext>()>;

/// The devices that EGL knows, with software ones last. There are none on a system without EGL.
std::vector<GlDevice> eglDevices();

/// Has all later computing done on this device in place of EGL's. An empty one undoes that.
void useGlDevice(GlDevice device);

} // namespace thalweg
