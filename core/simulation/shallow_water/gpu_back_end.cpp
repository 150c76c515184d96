#include "shallow_water/back_end.h"

#include "shallow_water_shaders.h"

#include <cstdint>

namespace thalweg::shallowWater {
namespace {

// These match the bindings in arrays.glsl.
enum Binding {
    SettingsBinding,
    WaterBinding,
    NextWaterBinding,
    GroundBinding,
    AccelerationBinding,
    BlocksBinding,
    TransferBinding,
    TimingBinding
};

struct Timing {
    Clock clock;
    std::uint32_t fastestBits;
};

constexpr int groupSize = 128;
constexpr int mostGroupsInLine = 65535;
constexpr float mostStepsInQueue = 100;

class GpuBackEnd : public BackEnd {
public:
    GpuBackEnd(const Layout& layout, std::span<const float> ground, bool allowsSoftware)
        : compute_(allowsSoftware) {
        const Compute::Turn turn(compute_);
        const Grid& grid = layout.grid;
        const std::size_t planeBytes = grid.planeSize * sizeof(float);
        compute_.upload(SettingsBinding, std::span(&grid, 1));
        compute_.upload(GroundBinding, ground);
        compute_.upload(BlocksBinding, std::span(layout.blocks));
        compute_.allocate(WaterBinding, waterPlanes * planeBytes);
        compute_.allocate(NextWaterBinding, waterPlanes * planeBytes);
        compute_.allocate(AccelerationBinding, accelerationPlanes * planeBytes);
        compute_.allocate(TransferBinding, sizeof(float) * waterPlanes * grid.packedSize);
        compute_.allocate(TimingBinding, sizeof(Timing));
        tick_ = compile("TICK", "readonly");
        step_ = compile("STEP", "readonly");
        packWater_ = compileCopy("transfer[inTransfer] = water[inGrid]", waterPlanes);
        unpackWater_ = compileCopy("water[inGrid] = transfer[inTransfer]", waterPlanes);
        unpackAcceleration_ =
            compileCopy("acceleration[inGrid] = transfer[inTransfer]", accelerationPlanes);
        const int groups = grid.packedSize / groupSize + 1;
        const int lines = groups / mostGroupsInLine + 1;
        groups_ = {(groups + lines - 1) / lines, lines};
    }

    std::string name() const override { return compute_.name(); }

    /// The clock runs on the GPU, so that many steps can be queued with no wait between them.
    Clock run(Clock clock) override {
        const Compute::Turn turn(compute_);
        Timing timing{clock, 0};
        compute_.write(TimingBinding, std::as_bytes(std::span(&timing, 1)));
        do {
            // A spare step costs little if it is not needed, and saves a wait if it is.
            const int queued = std::min(mostStepsInQueue, stepsLeft(timing.clock) + 1);
            const int expected = timing.clock.steps + queued;
            for (int step = 0; step < queued; ++step) {
                compute_.start(tick_, {1, 1}, 1);
                compute_.start(step_, groups_);
                compute_.swap(WaterBinding, NextWaterBinding);
            }
            compute_.start(tick_, {1, 1}, 0);
            compute_.read(TimingBinding, std::as_writable_bytes(std::span(&timing, 1)));
            // Steps of no length wrote nothing, so their swaps are undone.
            if ((expected - timing.clock.steps) % 2 != 0) {
                compute_.swap(WaterBinding, NextWaterBinding);
            }
        } while (timing.clock.secondsLeft > 0 && timing.clock.stepSeconds > 0);
        return timing.clock;
    }

    void readWater(std::span<float> packed) override {
        const Compute::Turn turn(compute_);
        compute_.start(packWater_, groups_);
        compute_.read(TransferBinding, std::as_writable_bytes(packed));
    }

    void writeWater(std::span<const float> packed) override { unpack(packed, unpackWater_); }
    void writeAcceleration(std::span<const float> packed) override {
        unpack(packed, unpackAcceleration_);
    }

private:
    unsigned compile(const std::string& pass, const char* waterAccess) {
        return compute_.compile(fmt::format(
            "#define {}\n#define WATER_ACCESS {}\n#define GROUP_SIZE {}\n#define INLINE\n{}", pass,
            waterAccess, groupSize, shaderText));
    }

    unsigned compileCopy(const char* assignment, int planes) {
        return compile(fmt::format("COPY {}\n#define PLANES {}", assignment, planes), "");
    }

    void unpack(std::span<const float> packed, unsigned program) {
        const Compute::Turn turn(compute_);
        compute_.write(TransferBinding, std::as_bytes(packed));
        compute_.start(program, groups_);
    }

    Compute compute_;
    std::array<int, 2> groups_{};
    unsigned tick_ = 0;
    unsigned step_ = 0;
    unsigned packWater_ = 0;
    unsigned unpackWater_ = 0;
    unsigned unpackAcceleration_ = 0;
};

} // namespace

std::unique_ptr<BackEnd> gpuBackEnd(const Layout& layout, std::span<const float> ground,
                                    bool allowsSoftware) {
    return std::make_unique<GpuBackEnd>(layout, ground, allowsSoftware);
}

} // namespace thalweg::shallowWater
