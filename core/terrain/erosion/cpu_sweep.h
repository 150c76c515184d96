#pragma once

#include "erosion/back_end.h"

namespace thalweg {

/// The data that a step reads and writes on the CPU.
struct ErosionSweep {
    ErosionRates rates;
    const float* bases;
    const float* softnesses;
    const float* supplies;
    const float* changes;
    const float* depths;
    const float* loads;
    std::array<float*, 4> pipes;
    std::array<float*, 2> slides;
    std::array<const float*, 2> velocities;
    std::array<float*, 2> nextVelocities;
    float* nextChange;
    float* nextDepth;
    float* nextLoad;
};

/// The two passes of the model over one row. The second needs the pipes of the rows beside it.
struct ErosionKernels {
    void (*drivePipes)(const ErosionSweep&, int row);
    void (*moveWaterAndSoil)(const ErosionSweep&, int row);
};

/// Returns the kernels for the widest vectors that this processor has.
ErosionKernels vectorKernels();

std::unique_ptr<ErosionBackEnd> erodeWith(ErosionKernels kernels, ErosionArrays arrays);

} // namespace thalweg
