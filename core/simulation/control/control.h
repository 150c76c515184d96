#pragma once

// Detail-preserving fluid control, after Thürey, Keiser, Pauly and Rüde (2006). It serves any
// solver whose water can be seen as elements with a place, a volume and a velocity.

#include "base/vector3.h"

#include <span>
#include <vector>

namespace thalweg {

struct ControlParticle {
    /// A particle's radius is this many times the distance between neighbours.
    static constexpr float spacingsInRadius = 2.5F;

    Vector3 position;
    Vector3 velocity;
    float radius = 1;
    float gain = 1; ///< Scales its pull on velocity.
};

/// Links control particles to the elements of water that are within their radius.
class Control {
public:
    /// The change to an element's velocity v is `towards` − `damping` × v.
    struct Pull {
        Vector3 towards;
        float damping = 0;
    };

    Control(std::vector<ControlParticle> particles, std::span<const Vector3> places,
            std::vector<float> volumes);

    /// Returns the low-pass velocity: the mean of the elements' velocities round each particle.
    std::vector<Vector3> lowPass(std::span<const Vector3> velocities) const;

    /// Sets the target velocity of the first `count` particles to the low-pass of `velocities`.
    void setTargets(std::span<const Vector3> velocities, std::size_t count);

    /// Returns the pull on each element. With `keepsDetail` it acts on the low-pass velocity alone,
    /// so that eddies smaller than a particle survive.
    std::vector<Pull> pulls(std::span<const Vector3> velocities, bool keepsDetail) const;

    /// Sets the volume of water in each element. The elements do not move.
    void refill(std::vector<float> volumes);

    /// Returns, for each particle, the weighted sum of the elements' `volumes`.
    std::vector<float> cover(std::span<const float> volumes) const;

    /// Returns, for each element, the sum of unit vectors towards the particles that lack water. A
    /// particle is full at its volume in `rooms`, and then still pulls by the fraction `least`.
    std::vector<Vector3> attractions(std::span<const Vector3> places, std::span<const float> rooms,
                                     float least) const;

private:
    struct Link {
        int particle = 0;
        float weight = 0;
    };

    std::span<const Link> linksOf(std::size_t element) const {
        return {links_.data() + firstLinks_[element], links_.data() + firstLinks_[element + 1]};
    }

    std::vector<ControlParticle> particles_;
    std::vector<float> volumes_;
    std::vector<Link> links_;
    std::vector<std::size_t> firstLinks_;
    std::vector<float> covered_; ///< For each particle, the weighted volume within its radius.
};

} // namespace thalweg
