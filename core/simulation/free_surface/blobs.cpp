#include "free_surface/blobs.h"

#include <numbers>

namespace thalweg {
namespace {

/// Returns a blob's integral over a ball of radius 1.
float contentOf(BlobShape shape) {
    constexpr int shells = 200;
    float sum = 0;
    for (int shell = 0; shell < shells; ++shell) {
        const float radius = (static_cast<float>(shell) + 0.5F) / shells;
        sum += radius * radius * blobAt(shape, radius * radius);
    }
    return 4 * std::numbers::pi_v<float> * sum / shells;
}

} // namespace

float blobAt(BlobShape shape, float square) {
    if (square >= 1) {
        return 0;
    }
    if (shape == BlobShape::Blob) {
        // A Gaussian has no end, so what is left of it at the radius is taken off.
        constexpr float falloff = 4;
        return (std::exp(-falloff * square) - std::exp(-falloff)) / (1 - std::exp(-falloff));
    }
    if (shape == BlobShape::Metaball) {
        const float rest = 1 - std::sqrt(square);
        return square < 1.0F / 9 ? 1 - 3 * square : 1.5F * rest * rest;
    }
    return 1 - square * (22 - square * (17 - 4 * square)) / 9;
}

BlobField::BlobField(const SimulationDomain& domain, BlobShape shape)
    : domain_(domain), radius_(shape == BlobShape::Soft ? 1.5F : 1.9F), sums_(domain.cells.size()) {
    const float content = contentOf(shape) * radius_ * radius_ * radius_;
    for (int step = 0; step < steps; ++step) {
        values_[step] = blobAt(shape, (static_cast<float>(step) + 0.5F) / steps) / content;
    }
}

void BlobField::add(Vector3 place, Vector3 velocity) {
    constexpr float stretchPerSpeed = 0.25F;
    constexpr float unstretchedSpeed = 3;
    const float stretch =
        std::clamp(1 + stretchPerSpeed * (norm(velocity) - unstretchedSpeed), 1.0F, 2.5F);
    const Vector3 axis = unit(velocity);
    Vector3 reach;
    for (int along = 0; along < 3; ++along) {
        reach[along] =
            radius_ * std::sqrt(1 + (stretch * stretch - 1) * axis[along] * axis[along]) - 0.5F;
    }
    const float shortening = 1 - 1 / (stretch * stretch);
    const float toStep = steps / (radius_ * radius_);
    // Falling water takes in air, and so gains volume.
    const float strength = 1 / std::sqrt(stretch);
    const Lattice& cells = domain_.cells;
    cells.forEachIn(
        cells.holding(place - reach), cells.holding(place + reach), [&](int cell, Voxel voxel) {
            const Vector3 offset = centreOf(voxel) - place;
            const float ahead = dot(offset, axis);
            const int step =
                static_cast<int>((dot(offset, offset) - shortening * ahead * ahead) * toStep);
            if (step < steps) {
                const float value = values_[step] * strength;
                sums_[cell].fraction += value;
                sums_[cell].velocity += velocity * value;
            }
        });
}

VolumeFractions BlobField::finish() && {
    for (VolumeFraction& cell : sums_) {
        cell.velocity = cell.fraction > 0 ? cell.velocity / cell.fraction : Vector3();
    }
    return std::move(sums_);
}

} // namespace thalweg
