#pragma once

#include "gpu/compute.h"

#include <cstdint>

namespace thalweg {

namespace erosionModel {
// NOLINTNEXTLINE(readability-identifier-naming): it is GLSL's name.
using uint = std::uint32_t;
struct Shared {
#include "erosion/rates.glsl"
};
} // namespace erosionModel

using ErosionRates = erosionModel::Shared::Rates;

/// The model's state, north row first. It has a rim of walls or outlets all round, and is padded to
/// the east so that its inner columns are a multiple of `widestVector`.
struct ErosionArrays {
    static constexpr int widestVector = 16;

    int columns() const { return rates[0].columns; }
    int rows() const { return rates[0].rows; }

    std::array<ErosionRates, 2> rates{}; ///< For even and odd steps.
    std::vector<float> base;
    std::vector<float> softness;
    std::vector<float> supply; ///< Metres of water in each step.
    std::vector<float> change;
    std::vector<float> depth;
    std::vector<float> load; ///< The suspended sediment, as metres of bed.
};

class ErosionBackEnd {
public:
    virtual ~ErosionBackEnd() = default;

    virtual std::string name() const = 0;
    /// Runs the steps, and returns when they are done.
    virtual void advance(int firstStep, int count) = 0;
    /// Returns the arrays in their present state.
    virtual const ErosionArrays& arrays() = 0;
};

std::unique_ptr<ErosionBackEnd> erodeOnCpu(ErosionArrays arrays);
/// Throws `GpuUnavailable`, and then leaves the arrays as they were.
std::unique_ptr<ErosionBackEnd> erodeOnGpu(ErosionArrays& arrays, bool allowsSoftware);

} // namespace thalweg
