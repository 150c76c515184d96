#include "bed/cross_section.h"

namespace thalweg {

CrossSection::CrossSection(double shape, double bankDepth) : key_(hashOf(shape, bankDepth)) {
    const double lift = std::pow(bankDepth, 1 / shape);
    const auto depthFor = [&](double bowl) {
        return std::pow(lift + (1 - lift) * bowl, shape);
    };
    double mean = 0;
    for (int step = 0; step < stepsPerUnit; ++step) {
        mean += depthFor(1 - std::pow((step + 0.5) / stepsPerUnit, 2)) / stepsPerUnit;
    }
    std::vector<float> depths(static_cast<std::size_t>(std::sqrt(deepestBowl) * stepsPerUnit) + 2);
    for (std::size_t step = 0; step < depths.size(); ++step) {
        depths[step] = static_cast<float>(
            depthFor(std::pow(static_cast<double>(step) / stepsPerUnit, 2)) / mean);
    }
    depths_ = std::make_shared<std::vector<float>>(std::move(depths));
}

} // namespace thalweg
