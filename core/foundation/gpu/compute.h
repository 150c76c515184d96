#pragma once

#include "base/error.h"

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace thalweg {

/// There is no GPU, or the work does not fit on it. The CPU can take over.
class GpuUnavailable : public Error {
public:
    using Error::Error;
};

/// Runs OpenGL 4.3 compute shaders for one thread at a time. `gl_context.h` says on what.
class Compute {
public:
    /// Uses a hardware GPU if there is one, and otherwise a software driver if that is allowed.
    explicit Compute(bool allowsSoftware);
    ~Compute();

    const std::string& name() const;

    /// Makes a binding's buffer, full of zeros. Binding 0 is a uniform block.
    void allocate(int binding, std::size_t bytes);
    void write(int binding, std::span<const std::byte> bytes);
    /// Waits for all the shaders that were started, and then reads a buffer.
    void read(int binding, std::span<std::byte> bytes);
    void swap(int binding, int other);

    template <typename Element>
    void upload(int binding, std::span<Element> elements) {
        allocate(binding, elements.size_bytes());
        write(binding, std::as_bytes(elements));
    }

    /// Compiles a shader and returns its program. The source must have no `#version` line.
    unsigned compile(const std::string& source);
    /// Starts a shader after all earlier ones have written. `argument` is its uniform int at
    /// location 0, if it has one.
    void start(unsigned program, std::array<int, 2> groups, int argument = -1);
    void finish();

    /// A `Turn` makes the context current. The calls above need one alive on their thread.
    class Turn {
    public:
        explicit Turn(Compute& compute);
        ~Turn();

    private:
        Compute& compute_;
    };

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Whether there is a hardware GPU with OpenGL 4.3.
bool hasGpu();

/// Whether a driver of this name does its work on the processor.
bool isSoftwareRenderer(std::string_view name);

enum class Device { Automatic, Cpu, Gpu };

inline Device deviceNamed(std::string_view name) {
    if (name == "cpu") {
        return Device::Cpu;
    }
    return name == "gpu" ? Device::Gpu : Device::Automatic;
}

} // namespace thalweg
