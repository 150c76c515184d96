#include "waves/crest_profile.h"
#include "base/gravity.h"

#include <algorithm>
#include <cmath>

// resources/shaders/crests.glsl has the same curves.

namespace thalweg {
namespace {

/// Surface tension over density, in m³/s².
constexpr double capillarity = 7.3e-5;

} // namespace

CrestProfile::CrestProfile(std::vector<double> heights, double ripples)
    : knots_(std::move(heights)), ripples_(ripples) {
    knots_.insert(knots_.begin(), 0);
    knots_.push_back(0);
}

CrestProfile::Value CrestProfile::curveAt(double place) const {
    const int spans = static_cast<int>(knots_.size()) - 1;
    const double along = std::clamp((place + 1) / 2, 0.0, 1.0) * spans;
    const int first = std::min(static_cast<int>(along), spans - 1);
    const double fraction = along - first;
    const auto slopeAt = [&](int knot) {
        return knot == 0 || knot == spans ? 0 : (knots_[knot + 1] - knots_[knot - 1]) / 2;
    };
    // Hermite's cubic.
    const double rise = knots_[first + 1] - knots_[first];
    const double linear = slopeAt(first);
    const double cubic = linear + slopeAt(first + 1) - 2 * rise;
    const double square = rise - linear - cubic;
    return {knots_[first] + fraction * (linear + fraction * (square + fraction * cubic)),
            (linear + fraction * (2 * square + 3 * fraction * cubic)) * spans / 2};
}

CrestProfile::Value CrestProfile::at(double place, double wavenumber) const {
    const Value curve = curveAt(place);
    if (wavenumber == 0 || place >= 0 || place <= firstPlace) {
        return curve;
    }
    // The envelope rises quickly ahead of the crest, and dies away slowly.
    constexpr double peakToOne = 45.5625;
    const double ahead = place / firstPlace;
    const double rest = 1 - ahead;
    const double envelope = peakToOne * ahead * ahead * std::pow(rest, 4);
    const double growth = peakToOne * ahead * std::pow(rest, 3) * (2 - 6 * ahead) / firstPlace;
    const double sine = std::sin(wavenumber * place) / wavenumber;
    return {curve.height + ripples_ * envelope * sine,
            curve.slope + ripples_ * (envelope * std::cos(wavenumber * place) + growth * sine)};
}

double rippleWavenumber(double speed) {
    const double squared = speed * speed;
    return (squared +
            std::sqrt(std::max(0.0, squared * squared - 4 * standardGravity * capillarity))) /
           (2 * capillarity);
}

} // namespace thalweg
