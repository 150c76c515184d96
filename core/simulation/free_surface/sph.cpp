#include "free_surface/sph.h"

#include "base/parallel.h"

#include <numeric>

namespace thalweg {
namespace {

/// Neighbours correct the same crowding at once, so each does half.
constexpr float jacobiFraction = 0.5F;
constexpr float allowedCompression = 1e-3F;
constexpr int leastRounds = 2;
constexpr int mostRounds = 40;
constexpr float keptPressureFraction = 0.7F;
/// Water of a lower density is spray or a surface, and is allowed to converge.
constexpr float leastFullDensity = 0.9F;

const Four firstThree{1, 1, 1, 0};
const Four onlyFourth{0, 0, 0, 1};

} // namespace

Sph::Sph(const Lattice& cells, PairKernels kernels) : kernels_(kernels), sorted_{cells.halved()} {}

void Sph::forEachRun(const std::function<void(int, int)>& work) const {
    parallelFor(batches_.size(), {}, [&](std::size_t number) {
        work(batches_[number].first, batches_[number].first + batches_[number].count);
    });
}

void Sph::sort() {
    const std::size_t count = particles.places.size();
    std::vector<int> bins(count);
    std::vector<int>& firsts = sorted_.firstInBin;
    firsts.assign(sorted_.bins.size() + 2, 0);
    for (std::size_t particle = 0; particle < count; ++particle) {
        const Four half = particles.places[particle] / 2;
        bins[particle] = sorted_.bins.indexHolding({half[0], half[1], half[2]});
        ++firsts[bins[particle] + 2];
    }
    std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());

    std::swap(particles, unsorted_);
    particles.places.resize(count);
    particles.velocities.resize(count);
    particles.pressures.resize(count);
    pushes_.resize(count);
    for (std::vector<float>& axis : sorted_.along) {
        axis.resize(count + SortedPlaces::spare);
    }
    for (std::size_t from = 0; from < count; ++from) {
        const int to = firsts[bins[from] + 1]++;
        particles.places[to] = unsorted_.places[from];
        particles.velocities[to] = unsorted_.velocities[from];
        particles.pressures[to] = unsorted_.pressures[from];
        offerPush(to, 1);
        for (int axis = 0; axis < 3; ++axis) {
            sorted_.along[axis][to] = unsorted_.places[from][axis];
        }
    }
}

void Sph::link(const std::function<SolidsNear(const Four&)>& solidsAt) {
    sort();
    const int count = static_cast<int>(particles.places.size());
    batches_.resize((count + NeighbourBatch::size - 1) / NeighbourBatch::size);
    solids_.resize(count);
    terms_.resize(count);
    motions_.resize(count);
    parallelFor(batches_.size(), {}, [&](std::size_t batchNumber) {
        NeighbourBatch& batch = batches_[batchNumber];
        batch.first = static_cast<int>(batchNumber) * NeighbourBatch::size;
        batch.count = std::min(NeighbourBatch::size, count - batch.first);
        kernels_.find(sorted_, batch);
        std::array<Four, NeighbourBatch::size> sums;
        kernels_.sum(batch, pushes_.data(), sums.data());
        for (int number = 0; number < batch.count; ++number) {
            const int particle = batch.first + number;
            const Four& place = particles.places[particle];
            const SolidsNear& solids = solids_[particle] = solidsAt(place);
            const float weights = sums[number][3];
            const Four gradient = sums[number] * firstThree - place * weights + solids.gradient;
            const float squares = gradient.square().sum() + batch.squaredGradients[number];
            terms_[particle] = {gradient, batch.densities[number] + solids.density,
                                solids.isLed ? 0 : jacobiFraction / std::max(squares, 0.02F),
                                weights, solids.isLed ? 0.0F : 1.0F};
            offerMotion(particle);
        }
    });
}

template <typename Use>
double Sph::withSums(const std::vector<Four>& values, Use use) {
    std::vector<float> totals(batches_.size());
    parallelFor(batches_.size(), {}, [&](std::size_t batchNumber) {
        const NeighbourBatch& batch = batches_[batchNumber];
        std::array<Four, NeighbourBatch::size> sums;
        kernels_.sum(batch, values.data(), sums.data());
        float total = 0;
        for (int number = 0; number < batch.count; ++number) {
            total += use(batch.first + number, sums[number]);
        }
        totals[batchNumber] = total;
    });
    return std::accumulate(totals.begin(), totals.end(), 0.0);
}

inline void Sph::offerMotion(int particle) {
    const Four& velocity = particles.velocities[particle];
    motions_[particle] = velocity + onlyFourth * (velocity * particles.places[particle]).sum();
}

inline void Sph::offerPush(int particle, float push) {
    pushes_[particle] = (particles.places[particle] + onlyFourth) * push;
}

/// Returns how fast a particle's density rises, from the sum of its neighbours' motions.
inline float Sph::compressionOf(int particle, const Four& sum) const {
    return (particles.velocities[particle] * terms_[particle].gradient +
            (particles.places[particle] - onlyFourth) * sum)
        .sum();
}

void Sph::applyPushes() {
    withSums(pushes_, [&](int particle, const Four& sum) {
        const Terms& terms = terms_[particle];
        const Four change = particles.places[particle] * sum[3] - sum * firstThree -
                            terms.gradient * pushes_[particle][3];
        particles.velocities[particle] += change * terms.mobility;
        offerMotion(particle);
        return 0.0F;
    });
}

void Sph::removeDivergence(float smoothing) {
    withSums(motions_, [&](int particle, const Four& sum) {
        const Terms& terms = terms_[particle];
        const float rate = terms.density > leastFullDensity ? compressionOf(particle, sum) : 0;
        offerPush(particle, std::max(rate, 0.0F) * terms.stiffness);
        Four& velocity = particles.velocities[particle];
        velocity += (sum * firstThree - velocity * terms.weights) * (smoothing * terms.mobility);
        return 0.0F;
    });
    applyPushes();
}

void Sph::keepDensity(float seconds) {
    const float perSecond = 1 / seconds;
    forEachRun([&](int first, int end) {
        for (int particle = first; particle < end; ++particle) {
            particles.pressures[particle] *= keptPressureFraction * terms_[particle].mobility;
            offerPush(particle, particles.pressures[particle] * seconds);
        }
    });
    applyPushes();
    const double allowed = allowedCompression * perSecond * static_cast<double>(terms_.size());
    for (int round = 1; round <= mostRounds; ++round) {
        const double excess = withSums(motions_, [&](int particle, const Four& sum) {
            const Terms& terms = terms_[particle];
            const float rate = compressionOf(particle, sum) + (terms.density - 1) * perSecond;
            // Pressure is never negative, so a correction can at most undo the earlier pushes.
            float& pressure = particles.pressures[particle];
            const float push = std::max(rate * terms.stiffness, -pressure * seconds);
            pressure += push * perSecond;
            offerPush(particle, push);
            return std::max(rate, 0.0F) * terms.mobility;
        });
        applyPushes();
        if (round >= leastRounds && excess <= allowed) {
            return;
        }
    }
}

} // namespace thalweg
