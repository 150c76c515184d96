#pragma once

#include "base/hash.h"

#include <algorithm>
#include <cmath>
#include <memory>

namespace thalweg {

/// The shape of a channel's bed.
///
/// A position across it is given by its `bowl`, which is 1 − y² in a straight channel with banks
/// at y = ±1. Depth is a power of the bowl, lifted a little so that the bank is never dry: water
/// that seeps in there then has a bounded speed.
class CrossSection {
public:
    /// With this shape and Manning friction, ψ across a straight channel is exactly a cubic, which
    /// the elements hold without error.
    static constexpr double usualShape = 0.6;
    static constexpr double usualBankDepth = 0.15;

    /// `shape` is the power: 1 is a parabola, and less is fuller. `bankDepth` is the depth at the
    /// bank as a fraction of the deepest; at 1 the bed is flat.
    explicit CrossSection(double shape = usualShape, double bankDepth = usualBankDepth);

    /// Depth as a multiple of the section's mean.
    float depthAt(float bowl) const {
        const float place = std::sqrt(std::clamp(bowl, 0.0F, deepestBowl)) * stepsPerUnit;
        const float* pair = &(*depths_)[static_cast<int>(place)];
        return pair[0] +
               (pair[1] - pair[0]) * (place - static_cast<float>(static_cast<int>(place)));
    }

    /// The inverse of `depthAt`, as far as its range allows.
    float bowlFor(float depth) const;

    Key key() const { return key_; }

private:
    // Depths are tabulated by the square root of the bowl, which is finest near the bank.
    static constexpr float deepestBowl = 4;
    static constexpr int stepsPerUnit = 256;

    std::shared_ptr<const std::vector<float>> depths_;
    Key key_;
};

} // namespace thalweg
