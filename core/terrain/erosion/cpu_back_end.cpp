#include "erosion/cpu_sweep.h"

#include "base/parallel.h"

namespace thalweg {
namespace {

constexpr int bandRows = 64;

class CpuErosion : public ErosionBackEnd {
public:
    CpuErosion(ErosionKernels kernels, ErosionArrays arrays)
        : kernels_(kernels), arrays_(std::move(arrays)) {
        const std::vector<float> zeros(arrays_.base.size());
        pipes_.fill(zeros);
        velocities_.fill(zeros);
        nextChange_ = nextDepth_ = nextLoad_ = zeros;
    }

    std::string name() const override { return "the processor"; }
    const ErosionArrays& arrays() override { return arrays_; }

    void advance(int firstStep, int count) override {
        for (int step = firstStep; step < firstStep + count; ++step) {
            dropRain(step);
            sweepBands(step % 2);
            arrays_.change.swap(nextChange_);
            arrays_.depth.swap(nextDepth_);
            arrays_.load.swap(nextLoad_);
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
                arrays_.depth[cell] += rates.dropDepth;
            }
        }
    }

    /// Both passes go down a band together, so that a row comes from memory once. The pipes that
    /// another band needs are done beforehand.
    void sweepBands(int turn) {

        const ErosionSweep sweep{
            arrays_.rates[turn],
            arrays_.base.data(),
            arrays_.softness.data(),
            arrays_.supply.data(),
            arrays_.change.data(),
            arrays_.depth.data(),
            arrays_.load.data(),
            {pipes_[0].data(), pipes_[1].data(), pipes_[2].data(), pipes_[3].data()},
            {velocities_[turn].data(), velocities_[2 + turn].data()},
            {velocities_[1 - turn].data(), velocities_[3 - turn].data()},
            nextChange_.data(),
            nextDepth_.data(),
            nextLoad_.data()};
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
    std::array<std::vector<float>, 4> pipes_;
    std::array<std::vector<float>, 4> velocities_; ///< Two components each, for even and odd steps.
    std::vector<float> nextChange_;
    std::vector<float> nextDepth_;
    std::vector<float> nextLoad_;
};

} // namespace

std::unique_ptr<ErosionBackEnd> erodeWith(ErosionKernels kernels, ErosionArrays arrays) {
    return std::make_unique<CpuErosion>(kernels, std::move(arrays));
}

std::unique_ptr<ErosionBackEnd> erodeOnCpu(ErosionArrays arrays) {
    return erodeWith(vectorKernels(), std::move(arrays));
}

} // namespace thalweg
