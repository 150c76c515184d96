#include "level/obstructions.h"

#include "base/raster.h"

#include <queue>

namespace thalweg {
namespace {

/// Most of a DEM's errors lie above the ground, so a low quantile of it is nearest to the water.
constexpr double floorQuantile = 0.2;
constexpr double leastObstructionMetres = 1.2;
constexpr double obstructionFootMetres = 0.1;

/// Isotonic quantile regression: the heights that never rise downstream, and under which the
/// quantile's fraction of the samples' length lies. The queue holds the kinks of the least cost so
/// far, as a function of the last height.
std::vector<double> quantileFloorOf(const std::vector<ProfileSample>& samples) {
    std::vector<double> floor(samples.size());
    std::priority_queue<std::pair<double, double>> kinks;
    for (std::size_t index = samples.size(); index-- > 0;) {
        const double length = samples[std::min(index + 1, samples.size() - 1)].along -
                              samples[index > 0 ? index - 1 : 0].along + 1e-9;
        kinks.emplace(samples[index].height, length);
        for (double excess = (1 - floorQuantile) * length; excess > 0;) {
            const auto [height, weight] = kinks.top();
            kinks.pop();
            if (weight > excess) {
                kinks.emplace(height, weight - excess);
            }
            excess -= weight;
        }
        floor[index] = kinks.top().first;
    }
    for (std::size_t index = 1; index < floor.size(); ++index) {
        floor[index] = std::min(floor[index], floor[index - 1]);
    }
    return floor;
}

} // namespace

void passOverObstructions(std::vector<ProfileSample>& samples) {
    std::vector<ProfileSample> filled = samples;
    if (!fillHoles(filled)) {
        return;
    }
    const std::vector<double> floor = quantileFloorOf(filled);
    const auto standsOver = [&](std::size_t index, double metres) {
        return !samples[index].isFixed && filled[index].height > floor[index] + metres;
    };
    for (std::size_t first = 0; first < samples.size(); ++first) {
        std::size_t end = first;
        bool isHigh = false;
        for (; end < samples.size() && standsOver(end, obstructionFootMetres); ++end) {
            isHigh = isHigh || standsOver(end, leastObstructionMetres);
        }
        // Ground that rises and never comes down again is no obstruction: the line climbs.
        if (isHigh && first > 0 && end < samples.size()) {
            for (std::size_t index = first; index < end; ++index) {
                const double fraction = (filled[index].along - filled[first - 1].along) /
                                        (filled[end].along - filled[first - 1].along);
                samples[index].height = mix(filled[first - 1].height, filled[end].height, fraction);
            }
        }
        first = end;
    }
}

} // namespace thalweg
