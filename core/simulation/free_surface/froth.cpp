#include "free_surface/froth.h"

#include "base/easing.h"
#include "base/parallel.h"

namespace thalweg {
namespace {

constexpr float leastCarryingFraction = 0.03F;
constexpr Vector3 bubbleVelocity{0, 0, 0.3F};
/// Water starts to whiten at the first speed, and is all white at the second.
constexpr std::array whiteningSpeeds{2.5F, 8.0F};
constexpr std::array whiteningShears{0.8F, 3.5F};

float fractionWithin(float value, const std::array<float, 2>& range) {
    return static_cast<float>(smootherStep((value - range[0]) / (range[1] - range[0])));
}

/// The greatest difference in velocity to a neighbour.
float shearAt(int cell, Voxel voxel, const VolumeFractions& cells, const Lattice& lattice) {
    float shear = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const VolumeFraction& other =
            cells[cell + (voxel[axis] > 0 ? -1 : 1) * lattice.strideOf(axis)];
        if (other.fraction > leastCarryingFraction) {
            shear = std::max(shear, norm(other.velocity - cells[cell].velocity));
        }
    }
    return shear;
}

} // namespace

std::vector<float> frothAfter(const std::vector<float>& froth, const VolumeFractions& cells,
                              const SimulationDomain& domain, float seconds, float lifetime) {
    const Lattice& lattice = domain.cells;
    const float kept = std::exp(-seconds / lifetime);
    std::vector<float> next(cells.size(), noFroth);
    parallelFor(lattice.counts[2], {}, [&](std::size_t layer) {
        lattice.forEachInLayer(layer, [&](int cell, Voxel voxel) {
            const auto& [velocity, fraction] = cells[cell];
            if (fraction <= leastCarryingFraction) {
                return;
            }
            float sum = 0;
            float weights = 1e-6F;
            const Vector3 origin =
                centreOf(voxel) - (velocity + bubbleVelocity) * (seconds / domain.cellSize);
            lattice.forEachCorner(origin, [&](int other, float weight) {
                if (!froth.empty() && froth[other] != noFroth) {
                    sum += weight * froth[other];
                    weights += weight;
                }
            });
            const float carried = voxel[0] < SimulationDomain::leadCells ? 0 : kept * sum / weights;
            next[cell] =
                std::max({carried, fractionWithin(norm(velocity), whiteningSpeeds),
                          fractionWithin(shearAt(cell, voxel, cells, lattice), whiteningShears)});
        });
    });
    return next;
}

} // namespace thalweg
