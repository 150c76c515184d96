#pragma once

// Bender and Koschier, "Divergence-free smoothed particle hydrodynamics" (2015). Lengths are in
// particle spacings, and a particle's mass and the density of water are both 1.

#include "free_surface/neighbours.h"

#include <functional>

namespace thalweg {

/// The fourth components of the places and velocities are 0.
struct SphParticles {
    std::vector<Four> places;
    std::vector<Four> velocities;
    /// Each particle's push per second in the last step, which warm-starts the next.
    std::vector<float> pressures;
};

/// What the solids round a particle add to its density.
struct SolidsNear {
    Four gradient = Four::Zero();
    float density = 0;
    bool isLed = false; ///< The particle's velocity is prescribed, and ignores pressure.
};

/// The pressure solver, which keeps particles from crowding. The caller adds forces and moves them.
class Sph {
public:
    explicit Sph(const Lattice& cells, PairKernels kernels);

    /// Sorts the particles and finds their neighbours. It starts each step.
    void link(const std::function<SolidsNear(const Four& place)>& solidsAt);
    /// Stops particles from closing in on each other, and evens out a fraction of the differences
    /// between their velocities.
    void removeDivergence(float smoothing);
    /// Corrects the velocities so that, after a step, the water will not be compressed.
    void keepDensity(float seconds);

    /// Calls `work(first, end)` for runs of particles, on all threads.
    void forEachRun(const std::function<void(int, int)>& work) const;
    /// Returns the density as of the last `link`.
    float densityOf(int particle) const { return terms_[particle].density; }
    const SolidsNear& solidsNear(int particle) const { return solids_[particle]; }

    SphParticles particles;

private:
    struct Terms {
        Four gradient; ///< The gradient of the particle's density with its position.
        float density = 0;
        float stiffness = 0; ///< The push that would undo a unit rate of compression.
        float weights = 0;
        float mobility = 1;
    };

    void sort();
    /// Calls `use(particle, sum)` with the sum of each particle's neighbours' values. Returns the
    /// total of what `use` returns.
    template <typename Use>
    double withSums(const std::vector<Four>& values, Use use);
    float compressionOf(int particle, const Four& sum) const;
    void offerMotion(int particle);
    void offerPush(int particle, float push);
    void applyPushes();

    PairKernels kernels_;
    SortedPlaces sorted_;
    SphParticles unsorted_;
    std::vector<NeighbourBatch> batches_;
    std::vector<SolidsNear> solids_;
    std::vector<Terms> terms_;
    // A sum over neighbours of a difference times the kernel's gradient is linear in one of these.
    std::vector<Four> motions_; ///< A velocity, and its dot product with the place.
    std::vector<Four> pushes_;  ///< A place times a push, and the push.
};

} // namespace thalweg
