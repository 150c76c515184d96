#include "erosion/settling.h"

#include "base/parallel.h"

namespace thalweg {
namespace {

constexpr int settlingRounds = 24;

/// What a cell gains from a neighbour in one round.
float mudFrom(const ErosionArrays& arrays, const std::vector<float>& mud, int cell, int other) {
    constexpr float share = 0.2F;
    if (arrays.softness[cell] < 0 || arrays.softness[other] < 0) {
        return 0;
    }
    const float rise = (arrays.base[other] - arrays.base[cell]) +
                       (arrays.change[other] - arrays.change[cell]) + (mud[other] - mud[cell]);
    return share * std::clamp(rise, -mud[cell], mud[other]);
}

} // namespace

std::vector<float> changeWithLoadSettled(const ErosionArrays& arrays, const std::stop_token& stop) {
    const int columns = arrays.columns();
    std::vector<float> mud = arrays.load;
    std::vector<float> next = mud;
    for (int round = 0; round < settlingRounds; ++round) {
        parallelFor(arrays.rows() - 2, stop, [&](std::size_t row) {
            const int first = (static_cast<int>(row) + 1) * columns + 1;
            for (int cell = first; cell < first + columns - 2; ++cell) {
                float gain = 0;
                for (const int step : {-1, 1, -columns, columns}) {
                    gain += mudFrom(arrays, mud, cell, cell + step);
                }
                next[cell] = mud[cell] + gain;
            }
        });
        mud.swap(next);
    }
    // Sediment on protected ground is divided among the other cells.
    double all = 0;
    double resting = 0;
    for (std::size_t cell = 0; cell < mud.size(); ++cell) {
        all += mud[cell];
        mud[cell] *= std::clamp(4 * arrays.softness[cell], 0.0F, 1.0F);
        resting += mud[cell];
    }
    const auto factor = static_cast<float>(resting > 0 ? std::min(all / resting, 4.0) : 0);
    for (std::size_t cell = 0; cell < mud.size(); ++cell) {
        next[cell] = arrays.change[cell] + factor * mud[cell];
    }
    return next;
}

} // namespace thalweg
