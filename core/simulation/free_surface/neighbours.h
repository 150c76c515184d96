#pragma once

#include "free_surface/simulation_domain.h"

#include <Eigen/Core>

#include <span>

namespace thalweg {

/// Four numbers that are worked on as one. Lengths are in particle spacings, in which the kernel's
/// radius is 2.
using Four = Eigen::Array4f;

/// Particles in the order of the cubes of side 2 that hold them.
struct SortedPlaces {
    /// Each axis is padded by this many values, so that a vector can be read from any particle.
    static constexpr int spare = 16;

    Lattice bins;
    std::vector<int> firstInBin; ///< It has one more entry at the end.
    std::array<std::vector<float>, 3> along;

    Vector3 at(int particle) const {
        return {along[0][particle], along[1][particle], along[2][particle]};
    }

    /// Calls `visit(first, end)` for the nine runs of particles that may be a place's neighbours.
    template <typename Visit>
    [[gnu::always_inline]] void forEachRunNear(Vector3 place, Visit visit) const {
        const auto [x, y, z] = bins.holding(place * 0.5F);
        const int west = std::max(x - 1, 0);
        const int east = std::min(x + 2, bins.counts[0]);
        for (int layer = std::max(z - 1, 0); layer < std::min(z + 2, bins.counts[2]); ++layer) {
            for (int row = std::max(y - 1, 0); row < std::min(y + 2, bins.counts[1]); ++row) {
                const int* firsts = &firstInBin[bins.indexOf({0, row, layer})];
                visit(firsts[west], firsts[east]);
            }
        }
    }
};

/// The neighbours of a run of consecutive particles. Each particle is its own neighbour too.
struct NeighbourBatch {
    static constexpr int size = 256;
    /// This is three times a particle's usual number of neighbours. Any more are ignored.
    static constexpr int mostEach = 112;

    int first = 0;
    int count = 0;
    std::array<int, size + 1> starts{};
    std::vector<int> others;
    /// The gradient of the kernel is this times the offset to the other particle.
    std::vector<float> weights;
    std::array<float, size> densities{};
    std::array<float, size> squaredGradients{};
};

struct PairKernels {
    /// Fills a batch whose `first` and `count` are set.
    void (*find)(const SortedPlaces&, NeighbourBatch&);
    /// For each particle of a batch, the weighted sum of its neighbours' values.
    void (*sum)(const NeighbourBatch&, const Four* values, Four* sums);
};

/// Returns the kernels for the widest vectors that this processor has.
PairKernels vectorPairKernels();

} // namespace thalweg
