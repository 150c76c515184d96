#pragma once

#include "base/random.h"
#include "depth_averaged/mac_grid.h"

namespace thalweg {

/// Carries velocity on particles, which keep what is too fine for the grid. After Zhu and Bridson,
/// "Animating sand as a fluid" (2005).
class FlipParticles {
public:
    /// Advects by one step. `carried` is the last call's result, with every change made since.
    void carry(const MacGrid& macGrid, const Faces& velocity, float cellsPerSpeed, Faces& carried);

private:
    struct Particle {
        Point place; ///< In columns and rows.
        Point velocity;
    };

    void reseed(const MacGrid& macGrid, const Faces& carried);
    void deposit(const MacGrid& macGrid, Faces& carried) const;

    std::vector<Particle> particles_;
    Faces deposited_;
    Random random_{1};
};

} // namespace thalweg
