#include "gis/transects.h"

#include <cmath>
#include <numeric>

namespace thalweg {
namespace {

constexpr std::int64_t mostTransectRows = 24;
constexpr std::int64_t mostTransectsInRow = 5;
constexpr std::int64_t longestTransect = 128;

/// The place of one among `count` things that are spread evenly from 0 to `last`.
std::int64_t spreadEvenly(std::int64_t index, std::int64_t count, std::int64_t last) {
    return count > 1 ? index * last / (count - 1) : 0;
}

} // namespace

Transects transectsOf(const PixelReader& read, int columns, int rows) {
    const std::int64_t down = std::min<std::int64_t>(rows, mostTransectRows);
    const bool takesWholeRows = columns <= mostTransectsInRow * longestTransect;
    const std::int64_t across = takesWholeRows ? 1 : mostTransectsInRow;
    const std::int64_t length = takesWholeRows ? columns : longestTransect;
    Transects transects;
    for (std::int64_t row = 0; row < down; ++row) {
        for (std::int64_t column = 0; column < across; ++column) {
            const GridIndex start{spreadEvenly(row, down, rows - 1),
                                  spreadEvenly(column, across, columns - length)};
            transects.push_back({start, read({start.column, start.row, length, 1}).values});
        }
    }
    return transects;
}

std::vector<float> valuesIn(const Transects& transects) {
    std::vector<float> values;
    for (const Transect& transect : transects) {
        std::ranges::copy_if(transect.values, std::back_inserter(values),
                             [](float value) { return std::isfinite(value); });
    }
    std::ranges::sort(values);
    return values;
}

std::vector<float> stepsIn(const Transects& transects) {
    std::vector<float> steps;
    for (const auto& [start, values] : transects) {
        for (std::size_t index = 1; index < values.size(); ++index) {
            if (const float step = values[index] - values[index - 1]; std::isfinite(step)) {
                steps.push_back(std::abs(step));
            }
        }
    }
    std::ranges::sort(steps);
    return steps;
}

float quantileOf(const std::vector<float>& sorted, double fraction) {
    return sorted.empty() ? 0
                          : sorted[std::lround(fraction * static_cast<double>(sorted.size() - 1))];
}

double roughnessOf(const Transects& transects) {
    const std::vector<float> values = valuesIn(transects);
    const std::vector<float> steps = stepsIn(transects);
    const double median = quantileOf(values, 0.5);
    double spread = 0;
    for (const float value : values) {
        spread += std::abs(value - median);
    }
    return spread > 0 ? std::accumulate(steps.begin(), steps.end(), 0.0) / spread : 0;
}

} // namespace thalweg
