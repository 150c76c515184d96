#include "hydraulics/resistance.h"

#include "network/hydraulic_geometry.h"

namespace thalweg {

double normalDepth(const Resistance& resistance, double unitDischarge, double slope) {
    // Friction falls with a power of the depth between 10/3 and 5, so this converges quickly.
    constexpr double meanPower = 4.2;
    constexpr double tolerance = 1e-7;
    double depth = criticalDepth(unitDischarge);
    for (double factor = 0; std::abs(factor - 1) > tolerance; depth *= factor) {
        factor =
            std::pow(resistance.frictionSlope(unitDischarge / depth, depth) / slope, 1 / meanPower);
    }
    return depth;
}

double naturalStoneSize(double unitDischarge, double slope) {
    return 3 * criticalDepth(unitDischarge) * std::sqrt(slope);
}

} // namespace thalweg
