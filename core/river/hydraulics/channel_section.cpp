#include "hydraulics/channel_section.h"

#include "hydraulics/roots.h"
#include "network/hydraulic_geometry.h"

#include <algorithm>

namespace thalweg {
namespace {

constexpr double thinnestMetres = 1e-5;
/// Water behind a sill joins in over this much of a rise, so that the area has no step.
constexpr double floodingMetres = 0.05;

} // namespace

WettedSection ChannelSection::wettedAt(double depth) const {
    if (soundings.empty()) {
        return {width * depth, width, depth, width * depth * depth / 2};
    }
    WettedSection sums;
    double conveyance = 0;
    const double step = width / static_cast<double>(soundings.size());
    for (const auto& [rise, sill] : soundings) {
        if (depth > sill) {
            const double own = depth - rise;
            const double wet =
                step * (sill > rise ? std::min(1.0, (depth - sill) / floodingMetres) : 1);
            sums.area += wet * own;
            sums.width += wet;
            sums.moment += wet * own * own / 2;
            conveyance += wet * own * std::cbrt(own * own);
        }
    }
    sums.depth = std::pow(conveyance / sums.area, 1.5);
    return sums;
}

double ChannelSection::headAt(double depth) const {
    const double speed = discharge / wettedAt(depth).area;
    return bed + depth + speed * speed / (2 * standardGravity);
}

double ChannelSection::frictionSlopeAt(double depth) const {
    const WettedSection wetted = wettedAt(depth);
    return resistance.frictionSlope(discharge / wetted.area, wetted.depth);
}

double ChannelSection::froudeAt(double depth) const {
    const WettedSection wetted = wettedAt(depth);
    return discharge / wetted.area / std::sqrt(standardGravity * wetted.area / wetted.width);
}

double ChannelSection::specificForceAt(double depth) const {
    const WettedSection wetted = wettedAt(depth);
    return discharge * discharge / (standardGravity * wetted.area) + wetted.moment;
}

double ChannelSection::depthForFroude(double froude) const {
    const double inRectangle = criticalDepth(discharge / width / froude);
    if (soundings.empty()) {
        return inRectangle;
    }
    return rootAbove([&](double depth) { return std::log(froude / froudeAt(depth)); },
                     inRectangle / 2, 2 * inRectangle);
}

double ChannelSection::depthForFrictionSlope(double slope) const {
    return rootAbove([&](double depth) { return std::log(slope / frictionSlopeAt(depth)); },
                     thinnestMetres, depthForFroude(1));
}

} // namespace thalweg
