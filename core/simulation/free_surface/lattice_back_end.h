#pragma once

#include "free_surface/liquid.h"

#include <boost/align/aligned_allocator.hpp>

namespace thalweg {

struct LatticeTerms {
#define CONSTANT static constexpr
#include "free_surface/lattice_rates.glsl"
#undef CONSTANT
};

using AlignedFloats = std::vector<float, boost::alignment::aligned_allocator<float, 64>>;

/// The lattice's state. The domain has a rim of wall all round, and more along x to fill a chunk.
struct LatticeArrays : LatticeTerms {
    /// The rim is a whole block thick, so that the lattice's blocks line up with the domain's.
    static constexpr int rim = 2;

    float& field(int number, int cell) { return fields[offsetOf(number) + cell]; }
    float& population(int direction, int cell) { return populations[offsetOf(direction) + cell]; }
    std::size_t offsetOf(int array) const { return static_cast<std::size_t>(array) * rates.plane; }

    Lattice cells;
    Rates rates{};
    AlignedFloats fields;
    AlignedFloats populations;
};

class LatticeBackEnd {
public:
    virtual ~LatticeBackEnd() = default;

    virtual std::string name() const = 0;
    /// Steps at the arrays' `rates`. Returns the volume of water that has left, in cells.
    virtual double advance(int steps) = 0;
    /// Takes four arrays by block, each an eighth of a plane: a velocity change and its damping.
    virtual void setPulls(std::vector<float> pulls) = 0;
    /// Returns, for each block, the sums over its cells of fill times velocity, and of fill.
    virtual VolumeFractions blockSums() = 0;

    // `fetch` copies the back end's state into the arrays, and `send` copies it back.
    virtual void fetch(bool withPopulations) = 0;
    virtual void send() = 0;
};

// The arrays must outlive either back end.
std::unique_ptr<LatticeBackEnd> latticeOnCpu(LatticeArrays& arrays);
/// Throws `GpuUnavailable`.
std::unique_ptr<LatticeBackEnd> latticeOnGpu(LatticeArrays& arrays, bool allowsSoftware);

/// The data that a step reads and writes on the CPU.
struct LatticeSweep : LatticeTerms {
    Rates rates;
    int stamp;
    bool isLastOfTick;
    const float* oldPopulations;
    float* newPopulations;
    float* fields;
    int* wakings;
    const float* pulls;
};

/// The two passes over one layer. The first returns the cells of water that have left.
struct LatticeKernels {
    float (*flow)(const LatticeSweep&, int layer);
    void (*changeKinds)(const LatticeSweep&, int layer);
};

/// Returns the kernels for the widest vectors that this processor has.
LatticeKernels vectorLatticeKernels();

} // namespace thalweg
