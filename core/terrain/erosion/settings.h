#pragma once

#include <string>
#include <vector>

namespace thalweg {

/// Units are metres and seconds. Soil moves far faster than in nature, so that an hour's storm does
/// the work of an age.
struct ErosionSettings {
    double rain = 0;     ///< Even rain, in m/s.
    double dropRain = 0; ///< Rain that falls as single drops, in m/s on average.
    double dropDepth = 0.1;
    double evaporation = 0;  ///< The fraction of the water that is lost each second.
    double roughness = 0.04; ///< Manning's n.

    /// The load that deep water can carry is this times its speed and the sine of its slope.
    double capacity = 0;
    double thinDepth = 0.1; ///< The depth at which water carries half of that.
    // In each second, these fractions of the difference from the capacity are eroded or deposited.
    double erosionRate = 0;
    double depositionRate = 0;

    double talusDegrees = 89;
    double wetTalusDegrees = 89;
    // How fast a slope is worn down, in m²/s: past those angles, everywhere, and under water.
    double slumping = 0;
    double creep = 0;
    double wash = 0;
    /// The rock's hardness differs from place to place by this much, from 0 to 1.
    double unevenness = 0;
};

std::vector<std::string> erosionPresetNames();
/// Returns a preset, scaled so that its result looks alike at any size of cell.
ErosionSettings erosionPreset(const std::string& name, double cellSize);

/// Water may cross half a cell in a step, at 4 m/s.
inline double erosionStepSeconds(double cellSize) {
    return cellSize / 8;
}

} // namespace thalweg
