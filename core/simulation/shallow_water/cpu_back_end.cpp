#include "shallow_water/band_kernel.h"

#include "base/parallel.h"

namespace thalweg::shallowWater {
namespace {

/// A band also predicts the rows above and below it, so thinner bands would waste more.
constexpr int bandRows = 24;

class CpuBackEnd : public BackEnd {
public:
    CpuBackEnd(const Layout& layout, std::vector<float> ground)
        : layout_(layout),
          ground_(std::move(ground)),
          water_(waterPlanes * layout.grid.planeSize),
          nextWater_(water_),
          acceleration_(accelerationPlanes * layout.grid.planeSize),
          fastestOfBands_((layout.rows + bandRows - 1) / bandRows) {}

    std::string name() const override { return "the processor"; }

    Clock run(Clock clock) override {
        for (clock = ticked(clock); clock.stepSeconds > 0; clock = ticked(clock)) {
            const Sweep sweep{&layout_,       clock.stepSeconds,    water_.data(),
                              ground_.data(), acceleration_.data(), nextWater_.data()};
            parallelFor(fastestOfBands_.size(), {}, [&](std::size_t band) {
                const int first = Layout::rim + static_cast<int>(band) * bandRows;
                const int end = std::min(first + bandRows, Layout::rim + layout_.rows);
                fastestOfBands_[band] = advanceBand(sweep, first, end - 1);
            });
            water_.swap(nextWater_);
            clock.fastestWave = std::ranges::max(fastestOfBands_);
        }
        return clock;
    }

    void readWater(std::span<float> packed) override {
        float* target = packed.data();
        for (int plane = 0; plane < waterPlanes; ++plane) {
            for (const int block : layout_.blocks) {
                const float* source = &water_[plane * layout_.grid.planeSize + block];
                target = std::copy_n(source, blockCells, target);
            }
        }
    }

    void writeWater(std::span<const float> packed) override { unpack(packed, water_); }
    void writeAcceleration(std::span<const float> packed) override {
        unpack(packed, acceleration_);
    }

private:
    void unpack(std::span<const float> packed, std::vector<float>& array) const {
        const float* source = packed.data();
        for (std::size_t start = 0; start < array.size(); start += layout_.grid.planeSize) {
            for (const int block : layout_.blocks) {
                std::copy_n(source, blockCells, &array[start + block]);
                source += blockCells;
            }
        }
    }

    const Layout& layout_;
    std::vector<float> ground_;
    std::vector<float> water_;
    std::vector<float> nextWater_;
    std::vector<float> acceleration_;
    std::vector<float> fastestOfBands_;
};

} // namespace

std::unique_ptr<BackEnd> cpuBackEnd(const Layout& layout, std::vector<float> ground) {
    return std::make_unique<CpuBackEnd>(layout, std::move(ground));
}

} // namespace thalweg::shallowWater
