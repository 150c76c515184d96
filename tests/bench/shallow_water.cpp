#include "shallow_water/shallow_water.h"
#include "base/parallel.h"

#include <benchmark/benchmark.h>

namespace thalweg {
namespace {

/// Water about 1 m deep runs over a wavy, rough bed in cells of 1 m. It covers `wetFraction` of a
/// square, as a winding river between walls. against_anuga.py has the same bed.
ShallowWaterSetup shallowRiverOf(int side, double wetFraction) {
    const Raster zeros(side, side);
    ShallowWaterSetup setup{1, zeros, Raster(side, side, 0.03F), {zeros, {zeros, zeros}}};
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const double middle = 0.5 + (1 - wetFraction) / 2 * std::sin(12.0 * column / side);
            const bool isWet = std::abs((row + 0.5) / side - middle) < wetFraction / 2;
            const double bed = 0.2 * std::sin(0.1 * column) * std::cos(0.13 * row);
            setup.bed.at(column, row) = isWet ? bed : noValue;
            setup.start.depth.at(column, row) = 1 - bed;
            setup.start.flux[0].at(column, row) = 0.5F;
        }
    }
    return setup;
}

/// The items are steps of wet cells. A coupled run also reads the state and sets an acceleration
/// about every ten steps.
void timeShallowWater(benchmark::State& state, Device device, bool isCoupled) {
    const ShallowWaterSetup setup =
        shallowRiverOf(static_cast<int>(state.range(0)), state.range(1) / 100.0);
    const auto wetCells =
        std::ranges::count_if(setup.bed.values, [](float bed) { return std::isfinite(bed); });
    const Raster still(setup.bed.columns, setup.bed.rows);
    const std::array acceleration{still, still};
    ShallowWater water(setup, device);
    if (!water.fallback().empty()) {
        state.SkipWithError(water.fallback().c_str());
        return;
    }
    water.advance(1);
    std::int64_t steps = 0;
    while (state.KeepRunning()) {
        steps += water.advance(device == Device::Gpu && !isCoupled ? 10 : 1);
        if (isCoupled) {
            benchmark::DoNotOptimize(water.state());
            water.setAcceleration(acceleration);
        }
    }
    state.SetItemsProcessed(steps * wetCells);
    state.SetLabel(water.deviceName());
}

void shallowWaterCpu(benchmark::State& state) {
    withThreads(1, [&] { timeShallowWater(state, Device::Cpu, state.range(2) != 0); });
}

void shallowWaterGpu(benchmark::State& state) {
    if (!hasGpu()) {
        state.SkipWithError("There is no graphics card.");
        return;
    }
    timeShallowWater(state, Device::Gpu, state.range(2) != 0);
}

void shallowWaterCases(benchmark::internal::Benchmark* cases) {
    cases->ArgNames({"side", "wet", "coupled"});
    for (const int side : {512, 2048}) {
        cases->Args({side, 100, 0})->Args({side, 15, 0})->Args({side, 15, 1});
    }
}

BENCHMARK(shallowWaterCpu)->Apply(shallowWaterCases)->MinTime(2);
BENCHMARK(shallowWaterGpu)->Apply(shallowWaterCases)->UseRealTime();

} // namespace
} // namespace thalweg
