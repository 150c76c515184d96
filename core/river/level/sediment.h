#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace thalweg {

/// A bed's material is graded from 0 to 4, with these at the whole numbers.
inline constexpr std::array materialNames{"silt", "sand", "gravel", "cobble", "rock"};
inline constexpr double rockGrade = materialNames.size() - 1;

/// The grade of the material that a current leaves on its bed. The size of the grains that it
/// cannot move grows with its shear, and a river's floods have sorted them.
inline double gradeUnder(double speed, double depth) {
    constexpr std::array logSizes{-15.0, -11.0, -6.0, -3.0,
                                  0.0}; // These are powers of two, in metres.
    const double size = 0.03 * std::pow(speed, 2.6) / std::cbrt(std::max(depth, 0.05));
    const double place = std::clamp(std::log2(size + 1e-12), logSizes.front(), logSizes.back());
    const auto* above = std::ranges::lower_bound(logSizes.begin() + 1, logSizes.end(), place);
    return static_cast<double>(above - logSizes.begin()) - (*above - place) / (*above - above[-1]);
}

} // namespace thalweg
