#pragma once

#include <vector>

namespace thalweg {

/// The shape of a wave across its crest. Places are in half-widths downstream of the crest.
class CrestProfile {
public:
    static constexpr int mostHeights = 14;
    /// A strip covers the places from here, where its ripples have died away, to 1.
    static constexpr double firstPlace = -2.5;

    /// `heights` are evenly spaced between −1 and 1, where the curve is 0 and level. `ripples` is
    /// the ripples' greatest slope.
    CrestProfile(std::vector<double> heights, double ripples);

    struct Value {
        double height = 0;
        double slope = 0;
    };

    /// `wavenumber` is that of the ripples, in radians a half-width; at 0 there are none.
    Value at(double place, double wavenumber) const;

    /// The heights, with a 0 before and after.
    const std::vector<double>& knots() const { return knots_; }
    double ripples() const { return ripples_; }

private:
    Value curveAt(double place) const;

    std::vector<double> knots_;
    double ripples_;
};

/// Returns the radians a metre of the capillary ripples that stand still in a current: the larger
/// root of g/k + σk/ρ = speed². They are so short that any water is deep for them.
double rippleWavenumber(double speed);

/// No wave on water is slower, so none can stand in a slower current.
inline constexpr double slowestWaveSpeed = 0.2314;

} // namespace thalweg
