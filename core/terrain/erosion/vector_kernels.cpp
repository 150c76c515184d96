#include "erosion/cpu_sweep.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "erosion/vector_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace thalweg::HWY_NAMESPACE {
namespace lanes {

struct Model : ErosionSweep {
#include "erosion/cpu_model.inc"
};

} // namespace lanes

ErosionKernels kernelsOfTarget() {
    return {lanes::Model::driveRow, lanes::Model::moveRow};
}

} // namespace thalweg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thalweg {

HWY_EXPORT(kernelsOfTarget);

ErosionKernels vectorKernels() {
    return HWY_DYNAMIC_DISPATCH(kernelsOfTarget)();
}

} // namespace thalweg
#endif
