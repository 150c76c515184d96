#include "free_surface/lattice_back_end.h"

#include "base/parallel.h"

#include <numeric>

namespace thalweg {
namespace {

class CpuLattice : public LatticeBackEnd, LatticeTerms {
public:
    explicit CpuLattice(LatticeArrays& arrays)
        : arrays_(arrays),
          written_(arrays.populations.size()),
          wakings_(arrays.cells.size() / chunkCells) {}

    std::string name() const override { return "the processor"; }

    double advance(int steps) override {
        std::vector<double> drained(arrays_.cells.counts[2] - 2 * LatticeArrays::rim);
        for (int step = 1; step <= steps; ++step) {
            const LatticeSweep sweep{{},
                                     arrays_.rates,
                                     ++stamp_,
                                     step == steps,
                                     arrays_.populations.data(),
                                     written_.data(),
                                     arrays_.fields.data(),
                                     wakings_.data(),
                                     pulls_.data()};
            parallelFor(drained.size(), {}, [&](std::size_t layer) {
                drained[layer] +=
                    kernels_.flow(sweep, static_cast<int>(layer) + LatticeArrays::rim);
            });
            parallelFor(drained.size(), {}, [&](std::size_t layer) {
                kernels_.changeKinds(sweep, static_cast<int>(layer) + LatticeArrays::rim);
            });
            arrays_.populations.swap(written_);
        }
        return std::accumulate(drained.begin(), drained.end(), 0.0);
    }

    void setPulls(std::vector<float> pulls) override { pulls_ = std::move(pulls); }

    VolumeFractions blockSums() override {
        const Lattice blocks = arrays_.cells.halved();
        VolumeFractions sums(blocks.size());
        parallelFor(blocks.counts[2], {}, [&](std::size_t layer) {
            const auto add = [&](int cell, Voxel voxel) {
                if (const float fill = arrays_.field(fillField, cell); fill > 0) {
                    VolumeFraction& sum =
                        sums[blocks.indexOf({voxel[0] / 2, voxel[1] / 2, voxel[2] / 2})];
                    sum.fraction += fill;
                    for (int axis = 0; axis < 3; ++axis) {
                        sum.velocity[axis] += fill * arrays_.field(velocityField + axis, cell);
                    }
                }
            };
            arrays_.cells.forEachInLayer(2 * layer, add);
            arrays_.cells.forEachInLayer(2 * layer + 1, add);
        });
        return sums;
    }

    // The CPU works in the arrays themselves, so there is nothing to copy.
    void fetch(bool /*withPopulations*/) override {}
    void send() override {}

private:
    LatticeArrays& arrays_;
    LatticeKernels kernels_ = vectorLatticeKernels();
    AlignedFloats written_;
    std::vector<int> wakings_;
    std::vector<float> pulls_;
    int stamp_ = 0;
};

} // namespace

std::unique_ptr<LatticeBackEnd> latticeOnCpu(LatticeArrays& arrays) {
    return std::make_unique<CpuLattice>(arrays);
}

} // namespace thalweg
