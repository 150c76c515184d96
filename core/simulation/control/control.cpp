#include "control/control.h"

#include "base/hash.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace thalweg {
namespace {

/// Weights sum to about this along a string of particles, which then pulls in full.
constexpr float fullWeight = 2;

/// Lists each particle in all the cubes that it reaches into.
class ParticleBins {
public:
    explicit ParticleBins(std::span<const ControlParticle> particles)
        : side_(particles.empty()
                    ? 1
                    : std::ranges::max(particles, {}, &ControlParticle::radius).radius) {
        for (int number = 0; number < std::ssize(particles); ++number) {
            const auto& [position, velocity, radius, gain] = particles[number];
            const Cube low = cubeOf(position - Vector3{radius, radius, radius});
            const Cube high = cubeOf(position + Vector3{radius, radius, radius});
            for (int z = low[2]; z <= high[2]; ++z) {
                for (int y = low[1]; y <= high[1]; ++y) {
                    for (int x = low[0]; x <= high[0]; ++x) {
                        bins_[hashOf(Cube{x, y, z})].push_back(number);
                    }
                }
            }
        }
    }

    std::span<const int> near(Vector3 place) const {
        const auto found = bins_.find(hashOf(cubeOf(place)));
        return found == bins_.end() ? std::span<const int>() : found->second;
    }

private:
    using Cube = std::array<int, 3>;

    Cube cubeOf(Vector3 place) const {
        const auto along = [&](int axis) {
            return static_cast<int>(std::floor(place[axis] / side_));
        };
        return {along(0), along(1), along(2)};
    }

    float side_;
    std::unordered_map<Key, std::vector<int>> bins_;
};

} // namespace

Control::Control(std::vector<ControlParticle> particles, std::span<const Vector3> places,
                 std::vector<float> volumes)
    : particles_(std::move(particles)),
      volumes_(std::move(volumes)),
      firstLinks_{0},
      covered_(particles_.size()) {
    const ParticleBins bins(particles_);
    for (std::size_t element = 0; element < places.size(); ++element) {
        for (const int number : bins.near(places[element])) {
            const ControlParticle& particle = particles_[number];
            const Vector3 offset = particle.position - places[element];
            const float inside = 1 - dot(offset, offset) / (particle.radius * particle.radius);
            if (inside > 0) {
                links_.push_back({number, inside * inside * inside});
                covered_[number] += links_.back().weight * volumes_[element];
            }
        }
        firstLinks_.push_back(links_.size());
    }
}

void Control::refill(std::vector<float> volumes) {
    volumes_ = std::move(volumes);
    covered_ = cover(volumes_);
}

std::vector<float> Control::cover(std::span<const float> volumes) const {
    std::vector<float> sums(particles_.size());
    for (std::size_t element = 0; element < volumes.size(); ++element) {
        for (const auto [particle, weight] :
             volumes[element] > 0 ? linksOf(element) : std::span<const Link>()) {
            sums[particle] += weight * volumes[element];
        }
    }
    return sums;
}

std::vector<Vector3> Control::attractions(std::span<const Vector3> places,
                                          std::span<const float> rooms, float least) const {
    std::vector<float> wants(particles_.size());
    for (std::size_t number = 0; number < wants.size(); ++number) {
        wants[number] = std::max(least, 1 - covered_[number] / rooms[number]);
    }
    std::vector<Vector3> sums(places.size());
    for (std::size_t element = 0; element < places.size(); ++element) {
        for (const auto [particle, weight] : linksOf(element)) {
            sums[element] +=
                unit(particles_[particle].position - places[element]) * (weight * wants[particle]);
        }
    }
    return sums;
}

std::vector<Vector3> Control::lowPass(std::span<const Vector3> velocities) const {
    std::vector<Vector3> means(particles_.size());
    for (std::size_t element = 0; element < velocities.size(); ++element) {
        const Vector3 momentum = velocities[element] * volumes_[element];
        for (const auto [particle, weight] : linksOf(element)) {
            means[particle] += momentum * weight;
        }
    }
    for (std::size_t particle = 0; particle < means.size(); ++particle) {
        means[particle] = covered_[particle] > 0 ? means[particle] / covered_[particle]
                                                 : particles_[particle].velocity;
    }
    return means;
}

void Control::setTargets(std::span<const Vector3> velocities, std::size_t count) {
    const std::vector<Vector3> means = lowPass(velocities);
    for (std::size_t particle = 0; particle < count; ++particle) {
        particles_[particle].velocity = means[particle];
    }
}

std::vector<Control::Pull> Control::pulls(std::span<const Vector3> velocities,
                                          bool keepsDetail) const {
    const std::vector<Vector3> means =
        keepsDetail ? lowPass(velocities) : std::vector<Vector3>(particles_.size());
    std::vector<Pull> ofParticles;
    ofParticles.reserve(means.size());
    for (std::size_t number = 0; number < means.size(); ++number) {
        const ControlParticle& particle = particles_[number];
        ofParticles.push_back(
            {(particle.velocity - means[number]) * particle.gain, keepsDetail ? 0 : particle.gain});
    }
    std::vector<Pull> ofElements(velocities.size());
    for (std::size_t element = 0; element < ofElements.size(); ++element) {
        Pull sum;
        float weights = 0;
        for (const auto [particle, weight] : linksOf(element)) {
            sum.towards += ofParticles[particle].towards * weight;
            sum.damping += ofParticles[particle].damping * weight;
            weights += weight;
        }
        weights = std::max(weights, fullWeight);
        ofElements[element] = {sum.towards / weights, sum.damping / weights};
    }
    return ofElements;
}

} // namespace thalweg
