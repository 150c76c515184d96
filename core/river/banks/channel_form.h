#pragma once

#include "geometry/polygon.h"
#include "network/channel_style.h"

namespace thalweg {

/// The natural shape of a channel at one station. As it starts, it is that of a plain channel.
struct ChannelForm {
    float naturalness = 0;
    float scale = 0; ///< The width to which the forms are sized. Hand edits leave it alone.
    float roughness =
        0; ///< How far each bank may stray between stations, as a fraction of its distance.
    float tilt = 0;              ///< The logarithm of the factor on the depth at the left bank.
    float pool = 0;              ///< The logarithm of the factor on the mean depth.
    std::array<float, 2> bars{}; ///< The metres of dry bar beside the left and the right bank.
    int seed = 0;
    ChannelType type = ChannelType::Automatic;
    BankType bank = BankType::Automatic;

    // The level node sets these two.
    float slope = 0;
    float stepped = 0; ///< The fraction of the interval's fall that is gathered into a step.

    bool isPlain() const { return naturalness == 0 && tilt == 0 && pool == 0; }
};

inline constexpr double widestBarMetres = 25;
/// The metres of beach that a shore may have beside any bar, for a channel of some width.
inline double beachWidthFor(double scale) {
    return std::min(0.6 + 0.13 * scale, 4.0);
}
/// A bar that is brushed this far from the middle of the water, or farther, lies against the bank.
inline constexpr double sideBarAcross = 0.6;

inline constexpr int edgesAcrossStep = 6;

/// A step and the pool below it. Distances are metres from its first station, and `across` runs
/// from -1 at the right bank to 1 at the left.
struct Step {
    int first = 0;
    int last = 0;
    float length = 0;
    float height = 0;
    float sheet = 0; ///< The distance over which the water falls.
                     /// The lip's distance at even steps from the right bank to the left.
    std::array<float, edgesAcrossStep + 1> lips{};
    float tongue = 0; ///< Where across the lip is lowest, and most water passes.
    float tongueWidth = 0;

    double lipAt(double across) const {
        const double place = std::clamp((across + 1) / 2, 0.0, 1.0) * edgesAcrossStep;
        const int edge = std::min(static_cast<int>(place), edgesAcrossStep - 1);
        return mix(lips[edge], lips[edge + 1], place - edge);
    }
    /// It is 1 in the middle of the tongue, and fades to 0 beside it.
    double tongueAt(double across) const {
        return std::exp(-std::pow((across - tongue) / tongueWidth, 2));
    }
    /// How far the water stands above the even slope between the two stations.
    double riseAt(double along, double across) const {
        return height * (along / length - std::clamp((along - lipAt(across)) / sheet, 0.0, 1.0));
    }
};

/// A dry bar of gravel in mid-channel.
struct ChannelBar {
    int station = 0; ///< The one nearest to its middle.
    Ring shore;
};

} // namespace thalweg
