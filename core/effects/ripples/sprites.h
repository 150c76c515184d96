#pragma once

// After Yu, Neyret, Bruneton and Holzschuch, "Scalable real-time animation of rivers" (2009).

#include "ripples/particle.h"

namespace thalweg {

struct Sprite : Particle {
    using Particle::Particle;
    Point velocity; ///< A sprite that leaves the water keeps its last velocity.
};

/// Particles that drift with the water but keep their spacing on the screen, so that their number
/// depends on the view alone.
class Sprites {
public:
    static constexpr double spacingPixels = 30;
    static constexpr double radiusPixels = 1.5 * spacingPixels;
    /// Of two sprites that come within this fraction of the spacing, the younger fades out.
    static constexpr double leastSpacing = 0.98;
    static constexpr double fadeSeconds = 1;

    void advance(const SeenWater& water, double seconds);
    /// Returns the sprites, the oldest first.
    const std::vector<Sprite>& all() const { return sprites_; }

private:
    std::vector<Sprite> sprites_;
    Random random_{1};
};

} // namespace thalweg
