#pragma once

#include <hwy/targets.h>

namespace thalweg {

/// While one is alive, Highway uses nothing wider than AVX2.
class NarrowVectors {
public:
    NarrowVectors() { hwy::DisableTargets(HWY_AVX2 - 1); }
    ~NarrowVectors() { hwy::DisableTargets(0); }
};

} // namespace thalweg
