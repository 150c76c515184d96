#include "erosion/cpu_sweep.h"

#include "base/parallel.h"

namespace thalweg {
namespace {

constexpr int bandRows = 64;
enum StatePart { ChangePart, DepthPart, LoadPart };
constexpr std::array stateArrays{&ErosionArrays::change, &ErosionArrays::depth,
                                 &ErosionArrays::load};

class CpuErosion : public ErosionBackEnd {
public:
    CpuErosion(ErosionKernels kernels, ErosionArrays arrays)
        : kernels_(kernels), arrays_(std::move(arrays)) {
        // Arrays of their own would all start at one place in a page, and fight over the same few
        // lines of the cache.
        constexpr std::size_t pageFloats = 1024;
        constexpr std::size_t staggerFloats = 48;
        const std::size_t plane =
            (arrays_.base.size() / pageFloats + 1) * pageFloats + staggerFloats;
        const std::array groups{std::span<float*>(pipes_), std::span<float*>(slides_),
                                std::span<float*>(velocities_), std::span<float*>(state_),
                                std::span<float*>(nextState_)};
        planes_.resize(
            plane * (pipes_.size() + slides_.size() + velocities_.size() + 2 * state_.size()) +
            staggerFloats);
        for (float* next = planes_.data() + staggerFloats; const auto group : groups) {
            for (float*& first : group) {
                first = std::exchange(next, next + plane);
            }
        }
        for (std::size_t part = 0; part < state_.size(); ++part) {
            std::ranges::copy(arrays_.*stateArrays[part], state_[part]);
        }
    }

    std::string name() const override { return "the processor"; }

    const ErosionArrays& arrays() override {
        for (std::size_t part = 0; part < state_.size(); ++part) {
            std::copy_n(state_[part], arrays_.base.size(), (arrays_.*stateArrays[part]).begin());
        }
        return arrays_;
    }

    void advance(int firstStep, int count) override {
        for (int step = firstStep; step < firstStep + count; ++step) {
            dropRain(step);
            sweepBands(step % 2);
            std::swap(state_, nextState_);
        }
    }

private:
    void dropRain(int step) {
        const ErosionRates& rates = arrays_.rates[0];
        const int cells = rates.columns * rates.rows;
        for (int stretch = 0; rates.dropSpacing > 0 && stretch <= cells / rates.dropSpacing;
             ++stretch) {
            const int cell = erosionModel::Shared().raindropCell(stretch, rates.dropSpacing, step);
            if (cell < cells && arrays_.softness[cell] >= 0) {
                state_[DepthPart][cell] += rates.dropDepth;
            }
        }
    }

    /// Both passes go down a band together, so that a row comes from memory once. The pipes that
    /// another band needs are done beforehand.
    void sweepBands(int turn) {
        const ErosionSweep sweep{arrays_.rates[turn],
                                 arrays_.base.data(),
                                 arrays_.softness.data(),
                                 arrays_.supply.data(),
                                 state_[ChangePart],
                                 state_[DepthPart],
                                 state_[LoadPart],
                                 pipes_,
                                 slides_,
                                 {velocities_[turn], velocities_[2 + turn]},
                                 {velocities_[1 - turn], velocities_[3 - turn]},
                                 nextState_[ChangePart],
                                 nextState_[DepthPart],
                                 nextState_[LoadPart]};
        const int innerRows = sweep.rates.rows - 2;
        const auto forEachBand = [&](auto work) {
            parallelFor((innerRows + bandRows - 1) / bandRows, {}, [&](std::size_t band) {
                const int first = 1 + static_cast<int>(band) * bandRows;
                work(first, std::min(first + bandRows - 1, innerRows));
            });
        };
        forEachBand([&](int first, int last) {
            kernels_.drivePipes(sweep, first);
            if (last > first) {
                kernels_.drivePipes(sweep, last);
            }
        });
        forEachBand([&](int first, int last) {
            for (int row = first; row <= last; ++row) {
                if (row + 1 < last) {
                    kernels_.drivePipes(sweep, row + 1);
                }
                kernels_.moveWaterAndSoil(sweep, row);
            }
        });
    }

    ErosionKernels kernels_;
    ErosionArrays arrays_;
    std::vector<float> planes_; ///< The rest point into this.
    std::array<float*, 4> pipes_{};
    std::array<float*, 2> slides_{};
    std::array<float*, 4> velocities_{}; ///< Two components each, for even and odd steps.
    std::array<float*, stateArrays.size()> state_{};
    std::array<float*, stateArrays.size()> nextState_{};
};

} // namespace

std::unique_ptr<ErosionBackEnd> erodeWith(ErosionKernels kernels, ErosionArrays arrays) {
    return std::make_unique<CpuErosion>(kernels, std::move(arrays));
}

std::unique_ptr<ErosionBackEnd> erodeOnCpu(ErosionArrays arrays) {
    return erodeWith(vectorKernels(), std::move(arrays));
}

} // namespace thalweg
