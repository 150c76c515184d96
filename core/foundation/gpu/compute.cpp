#include "gpu/compute.h"

#include "gpu/gl_functions.h"

#include <map>

namespace thalweg {
namespace {

GlDevice& chosenDevice() {
    static GlDevice device;
    return device;
}

} // namespace

void useGlDevice(GlDevice device) {
    chosenDevice() = std::move(device);
}

bool isSoftwareRenderer(std::string_view name) {
    return name.find("llvmpipe") != std::string_view::npos ||
           name.find("Microsoft Basic Render") != std::string_view::npos;
}

struct Compute::State {
    /// The context must be current.
    explicit State(std::unique_ptr<GlContext> current)
        : context(std::move(current)),
          gl{*context},
          name(reinterpret_cast<const char*>(gl.getString(GL_RENDERER))) {}

    std::unique_ptr<GlContext> context;
    GlFunctions gl;
    std::string name;
    std::map<int, GLuint> buffers;

    void bind(int binding) {
        gl.bindBufferBase(binding == 0 ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER, binding,
                          buffers.at(binding));
        gl.bindBuffer(GL_SHADER_STORAGE_BUFFER, buffers.at(binding));
    }
};

Compute::Turn::Turn(Compute& compute) : compute_(compute) {
    if (!compute.state_->context->makeCurrent()) {
        throw GpuUnavailable("The graphics driver refused to start.");
    }
}

Compute::Turn::~Turn() {
    compute_.state_->context->doneCurrent();
}

Compute::Compute(bool allowsSoftware) {
    for (const GlDevice& device : chosenDevice() ? std::vector{chosenDevice()} : eglDevices()) {
        if (auto context = device(); context && context->makeCurrent()) {
            state_ = std::make_unique<State>(std::move(context));
            state_->context->doneCurrent();
            if (allowsSoftware || !isSoftwareRenderer(state_->name)) {
                return;
            }
        }
    }
    throw GpuUnavailable("There is no graphics card with OpenGL 4.3.");
}

Compute::~Compute() = default;

const std::string& Compute::name() const {
    return state_->name;
}

void Compute::allocate(int binding, std::size_t bytes) {
    const GlFunctions& gl = state_->gl;
    GLint64 largest = 0;
    gl.getInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &largest);
    const bool mayFit = bytes <= static_cast<std::size_t>(largest);
    if (mayFit) {
        if (!state_->buffers.contains(binding)) {
            gl.genBuffers(1, &state_->buffers[binding]);
        }
        state_->bind(binding);
        gl.bufferData(GL_SHADER_STORAGE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr,
                      GL_STATIC_COPY);
        gl.clearBufferData(GL_SHADER_STORAGE_BUFFER, GL_R32F, GL_RED, GL_FLOAT, nullptr);
    }
    if (!mayFit || gl.getError() != GL_NO_ERROR) {
        throw GpuUnavailable(
            "The grid is too large for {}, which has no room for {} MB in one piece.", name(),
            bytes / 1'000'000);
    }
}

void Compute::write(int binding, std::span<const std::byte> bytes) {
    const GlFunctions& gl = state_->gl;
    state_->bind(binding);
    gl.bufferSubData(GL_SHADER_STORAGE_BUFFER, 0, std::ssize(bytes), bytes.data());
}

void Compute::read(int binding, std::span<std::byte> bytes) {
    const GlFunctions& gl = state_->gl;
    gl.memoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    state_->bind(binding);
    // Reading the working buffer directly would make the driver move it off the GPU for good.
    GLuint copy = 0;
    gl.genBuffers(1, &copy);
    gl.bindBuffer(GL_COPY_WRITE_BUFFER, copy);
    gl.bufferData(GL_COPY_WRITE_BUFFER, std::ssize(bytes), nullptr, GL_STREAM_READ);
    gl.copyBufferSubData(GL_SHADER_STORAGE_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, std::ssize(bytes));
    gl.getBufferSubData(GL_COPY_WRITE_BUFFER, 0, std::ssize(bytes), bytes.data());
    gl.deleteBuffers(1, &copy);
    if (gl.getError() != GL_NO_ERROR) {
        throw Error("{} failed to give its results back. Use the cpu device.", name());
    }
}

void Compute::swap(int binding, int other) {
    std::swap(state_->buffers.at(binding), state_->buffers.at(other));
    state_->bind(binding);
    state_->bind(other);
}

unsigned Compute::compile(const std::string& source) {
    const GlFunctions& gl = state_->gl;
    const std::array parts{"#version 430 core\n", source.c_str()};
    const GLuint program = gl.createShaderProgramv(GL_COMPUTE_SHADER, parts.size(), parts.data());
    GLint isLinked = GL_FALSE;
    gl.getProgramiv(program, GL_LINK_STATUS, &isLinked);
    if (isLinked == GL_FALSE) {
        std::array<char, 2000> log{};
        gl.getProgramInfoLog(program, log.size(), nullptr, log.data());
        throw GpuUnavailable("{} cannot compile a shader: {}", name(), log.data());
    }
    return program;
}

void Compute::start(unsigned program, std::array<int, 2> groups, int argument) {
    const GlFunctions& gl = state_->gl;
    gl.memoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    gl.useProgram(program);
    if (argument >= 0) {
        gl.uniform1i(0, argument);
    }
    gl.dispatchCompute(groups[0], groups[1], 1);
}

void Compute::finish() {
    state_->gl.finish();
}

bool hasGpu() {
    try {
        return !Compute(false).name().empty();
    } catch (const GpuUnavailable&) {
        return false;
    }
}

} // namespace thalweg
