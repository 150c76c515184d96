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

float CrossSection::bowlFor(float depth) const {
    const auto above = std::ranges::lower_bound(depths_->begin() + 1, depths_->end() - 2, depth);
    const float fraction = (depth - above[-1]) / std::max(above[0] - above[-1], 1e-9F);
    const float place =
        static_cast<float>(above - depths_->begin() - 1) + std::clamp(fraction, 0.0F, 1.0F);
    return place * place / (stepsPerUnit * stepsPerUnit);
}

} // namespace thalweg
