#include "look/ground_layers.h"

#include "base/easing.h"

#include <cmath>

namespace thalweg {

std::array<float, paintedLayerCount> groundWeightsOf(const GroundCover& cover, double steepness) {
    constexpr double plainEdgingMetres = 1.3;
    constexpr double wetMetres = 0.7;
    constexpr double bankMetres = 5;
    std::array<float, paintedLayerCount> weights{};
    const auto lay = [&](GroundLayer layer, double fraction) {
        for (float& weight : weights) {
            weight *= static_cast<float>(1 - fraction);
        }
        weights.at(static_cast<int>(layer)) += static_cast<float>(fraction);
    };
    const bool isPlain = cover.grade < 0;
    const double grade = isPlain ? 2 : cover.grade;
    const int finer = std::min(static_cast<int>(grade), static_cast<int>(GroundLayer::Cobble));
    lay(static_cast<GroundLayer>(finer), 1);
    lay(static_cast<GroundLayer>(finer + 1), grade - finer);
    if (cover.inland <= 0) {
        return weights;
    }
    const double rocky = smootherStep(grade - 3);
    lay(GroundLayer::Bar, (1 - rocky) * smootherStep(grade));
    lay(GroundLayer::Vegetation,
        isPlain ? smootherStep(cover.inland / plainEdgingMetres - 0.5) : 1 - cover.bareness);
    lay(GroundLayer::WetShore, (1 - rocky) * smootherStep(2 - 2 * cover.inland / wetMetres));
    const double nearness = smootherStep(2 - 2 * cover.inland / bankMetres) * (1 - rocky);
    const double sheer = smootherStep((steepness - 0.55) / 0.5);
    lay(GroundLayer::Rock, sheer * (1 - nearness));
    lay(GroundLayer::CutBank, std::max<double>(sheer * nearness, cover.eroded));
    return weights;
}

} // namespace thalweg
