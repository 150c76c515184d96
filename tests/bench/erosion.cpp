#include "base/parallel.h"
#include "bench/narrow_vectors.h"
#include "erosion/cpu_sweep.h"
#include "support/hills.h"

#include <benchmark/benchmark.h>

namespace thalweg {
namespace plainErosion {

/// The model's own steps, one cell at a time.
struct Real {
    static constexpr int count = 1;

    Real() = default;
    Real(float number) : value(number) {}
    operator float() const { return value; }
    static Real from(const float* place) { return *place; }
    void storeAt(float* place) const { *place = value; }

    float value;
};

struct Model : ErosionSweep {
    static float min(float left, float right) { return std::min(left, right); }
    static float max(float left, float right) { return std::max(left, right); }
    static float sqrt(float value) { return std::sqrt(value); }
    static float cubeRoot(float value) { return std::cbrt(value); }
    static float ifBelow(float value, float limit, float then, float otherwise) {
        return value < limit ? then : otherwise;
    }
#include "erosion/cpu_model.inc"
};

} // namespace plainErosion

namespace {

/// Each of fourteen arrays is read once, and eleven of them are written.
constexpr int erosionBytesPerCell = 25 * sizeof(float);

/// Wet all over, as it is in the rain.
ErosionArrays stormOver(benchmark::State& state) {
    ErosionSetup setup = mountainOf(static_cast<int>(state.range(0)));
    setup.water = Raster(setup.heights.columns, setup.heights.rows, 0.02F);
    return erosionArraysOf(setup);
}

void timeErosion(benchmark::State& state, ErosionBackEnd& backEnd, int batch) {
    backEnd.advance(0, batch);
    for (int step = batch; state.KeepRunningBatch(batch); step += batch) {
        backEnd.advance(step, batch);
    }
    const std::int64_t cells = state.iterations() * state.range(0) * state.range(0);
    state.SetItemsProcessed(cells);
    state.SetBytesProcessed(cells * erosionBytesPerCell);
}

void erosionScalar(benchmark::State& state) {
    const auto backEnd =
        erodeWith({plainErosion::Model::driveRow, plainErosion::Model::moveRow}, stormOver(state));
    withThreads(1, [&] { timeErosion(state, *backEnd, 4); });
}

void erosionCpu(benchmark::State& state) {
    const auto backEnd = erodeOnCpu(stormOver(state));
    withThreads(1, [&] { timeErosion(state, *backEnd, 4); });
}

void erosionAvx2(benchmark::State& state) {
    const NarrowVectors narrow;
    erosionCpu(state);
}

void erosionCpuThreads(benchmark::State& state) {
    timeErosion(state, *erodeOnCpu(stormOver(state)), 4);
}

void erosionGpu(benchmark::State& state) {
    if (!hasGpu()) {
        state.SkipWithError("There is no graphics card.");
        return;
    }
    ErosionArrays arrays = stormOver(state);
    const auto backEnd = erodeOnGpu(arrays, false);
    state.SetLabel(backEnd->name() + ", limit at 4096: 0.6 ms");
    timeErosion(state, *backEnd, 50);
}

BENCHMARK(erosionScalar)->Arg(1024)->UseRealTime()->MinTime(2);
BENCHMARK(erosionCpu)->Arg(512)->Arg(1024)->Arg(2048)->UseRealTime()->MinTime(2);
BENCHMARK(erosionAvx2)->Arg(1024)->UseRealTime()->MinTime(2);
BENCHMARK(erosionCpuThreads)->Arg(1024)->UseRealTime()->MinTime(2);
BENCHMARK(erosionGpu)->Arg(1024)->Arg(2048)->Arg(4096)->UseRealTime();

} // namespace
} // namespace thalweg
