#include "gpu/compute.h"

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <map>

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

} // namespace

struct Compute::State {
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLContext context = EGL_NO_CONTEXT;
    std::string name;
    std::map<int, GLuint> buffers;

    /// The display stays, since other contexts may be on it.
    ~State() {
        if (context != EGL_NO_CONTEXT) {
            eglDestroyContext(display, context);
        }
    }

    void bind(int binding) {
        glBindBufferBase(binding == 0 ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER, binding,
                         buffers.at(binding));
        glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffers.at(binding));
    }
};

Compute::Turn::Turn(Compute& compute) : compute_(compute) {
    eglBindAPI(EGL_OPENGL_API);
    if (eglMakeCurrent(compute.state_->display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                       compute.state_->context) == EGL_FALSE) {
        throw GpuUnavailable("The graphics driver refused to start.");
    }
}

Compute::Turn::~Turn() {
    eglMakeCurrent(compute_.state_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

Compute::Compute(bool allowsSoftware) {
    // Drivers list their software devices last.
    for (EGLDisplay display : displaysOfDevices()) {
        state_ = std::make_unique<State>();
        state_->display = display;
        state_->context = contextOn(display);
        if (state_->context == EGL_NO_CONTEXT) {
            continue;
        }
        const Turn turn(*this);
        state_->name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
        if (allowsSoftware || state_->name.find("llvmpipe") == std::string::npos) {
            return;
        }
    }
    throw GpuUnavailable("There is no graphics card with OpenGL 4.3.");
}

Compute::~Compute() = default;

const std::string& Compute::name() const {
    return state_->name;
}

void Compute::allocate(int binding, std::size_t bytes) {
    GLint64 largest = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &largest);
    const bool mayFit = bytes <= static_cast<std::size_t>(largest);
    if (mayFit) {
        if (!state_->buffers.contains(binding)) {
            glGenBuffers(1, &state_->buffers[binding]);
        }
        state_->bind(binding);
        glBufferData(GL_SHADER_STORAGE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr,
                     GL_STATIC_COPY);
        glClearBufferData(GL_SHADER_STORAGE_BUFFER, GL_R32F, GL_RED, GL_FLOAT, nullptr);
    }
    if (!mayFit || glGetError() != GL_NO_ERROR) {
        throw GpuUnavailable(
            "The grid is too large for {}, which has no room for {} MB in one piece.", name(),
            bytes / 1'000'000);
    }
}

void Compute::write(int binding, std::span<const std::byte> bytes) {
    state_->bind(binding);
    glBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, std::ssize(bytes), bytes.data());
}

void Compute::read(int binding, std::span<std::byte> bytes) {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    state_->bind(binding);
    // Reading the working buffer directly would make the driver move it off the GPU for good.
    GLuint copy = 0;
    glGenBuffers(1, &copy);
    glBindBuffer(GL_COPY_WRITE_BUFFER, copy);
    glBufferData(GL_COPY_WRITE_BUFFER, std::ssize(bytes), nullptr, GL_STREAM_READ);
    glCopyBufferSubData(GL_SHADER_STORAGE_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, std::ssize(bytes));
    glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, std::ssize(bytes), bytes.data());
    glDeleteBuffers(1, &copy);
    if (glGetError() != GL_NO_ERROR) {
        throw Error("{} failed to give its results back. Use the cpu device.", name());
    }
}

void Compute::swap(int binding, int other) {
    std::swap(state_->buffers.at(binding), state_->buffers.at(other));
    state_->bind(binding);
    state_->bind(other);
}

unsigned Compute::compile(const std::string& source) {
    const std::array parts{"#version 430 core\n", source.c_str()};
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, parts.size(), parts.data());
    GLint isLinked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
    if (isLinked == GL_FALSE) {
        std::array<char, 2000> log{};
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        throw GpuUnavailable("{} cannot compile a shader: {}", name(), log.data());
    }
    return program;
}

void Compute::start(unsigned program, std::array<int, 2> groups, int argument) {
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    glUseProgram(program);
    if (argument >= 0) {
        glUniform1i(0, argument);
    }
    glDispatchCompute(groups[0], groups[1], 1);
}

void Compute::finish() {
    glFinish();
}

bool hasGpu() {
    try {
        return !Compute(false).name().empty();
    } catch (const GpuUnavailable&) {
        return false;
    }
}

} // namespace thalweg
