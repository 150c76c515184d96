#include "erosion/erosion.h"

#include "base/cancellation.h"
#include "base/parallel.h"
#include "erosion/settling.h"

namespace thalweg {

Key ErosionSetup::key() const {
    return hashOf(cellSize, heights.columns, heights.values, settings, isClosed, inflow.values,
                  protection.values, water.values);
}

Erosion::Erosion(const ErosionSetup& setup, Device device)
    : columns_(setup.heights.columns), rows_(setup.heights.rows) {
    ErosionArrays arrays = erosionArraysOf(setup);
    try {
        if (device == Device::Gpu || (device == Device::Automatic && hasGpu())) {
            backEnd_ = erodeOnGpu(arrays, device == Device::Gpu);
            return;
        }
    } catch (const GpuUnavailable& cause) {
        fallback_ = std::string(cause.what()) + " The processor is used instead.";
    }
    backEnd_ = erodeOnCpu(std::move(arrays));
}

void Erosion::advance(int steps, const std::stop_token& stop) {
    constexpr double cellsBetweenChecks = 2e8;
    const int batch = std::clamp(static_cast<int>(cellsBetweenChecks / columns_ / rows_), 1, 50);
    for (const int end = stepsDone_ + steps; stepsDone_ < end;) {
        throwIfStopped(stop);
        const int count = std::min(batch, end - stepsDone_);
        backEnd_->advance(stepsDone_, count);
        stepsDone_ += count;
    }
}

Raster Erosion::inner(const std::vector<float>& array, int stride) const {
    Raster raster(columns_, rows_);
    for (int row = 0; row < rows_; ++row) {
        std::copy_n(&array[(row + 1) * stride + 1], columns_, &raster.at(0, row));
    }
    return raster;
}

ErosionState Erosion::state() {
    const ErosionArrays& arrays = backEnd_->arrays();
    const int stride = arrays.columns();
    return {inner(arrays.change, stride), inner(arrays.depth, stride), inner(arrays.load, stride)};
}

Raster Erosion::settledChange(const std::stop_token& stop) {
    const ErosionArrays& arrays = backEnd_->arrays();
    return inner(changeWithLoadSettled(arrays, stop), arrays.columns());
}

} // namespace thalweg
