#include "base/parallel.h"
#include "free_surface/lattice_start.h"
#include "free_surface/particle_liquid.h"
#include "support/liquid_domains.h"

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstring>
#include <numbers>

namespace thalweg {
namespace {

/// Nineteen floats are read and written, and a flag is read.
constexpr int latticeBytesPerCell = 153;

void listPlainly(const SortedPlaces& places, int number, NeighbourBatch& batch) {
    constexpr float scale = std::numbers::inv_pi_v<float>;
    const Vector3 own = places.at(batch.first + number);
    float density = 0;
    float squaredGradients = 0;
    places.forEachRunNear(own, [&](int first, int end) {
        for (int other = first; other < end; ++other) {
            const Vector3 offset = places.at(other) - own;
            if (const float square = dot(offset, offset); square < 4) {
                const float apart = std::sqrt(square);
                const float outer = 2 - apart;
                const float inner = std::max(1 - apart, 0.0F);
                const float slope = scale * (0.75F * outer * outer - 3 * inner * inner);
                density += scale * (0.25F * outer * outer * outer - inner * inner * inner);
                squaredGradients += slope * slope;
                batch.others.push_back(other);
                batch.weights.push_back(slope / std::max(apart, 1e-3F));
            }
        }
    });
    batch.starts[number + 1] = static_cast<int>(batch.others.size());
    batch.densities[number] = density;
    batch.squaredGradients[number] = squaredGradients;
}

void findPlainly(const SortedPlaces& places, NeighbourBatch& batch) {
    batch.others.clear();
    batch.weights.clear();
    for (int number = 0; number < batch.count; ++number) {
        listPlainly(places, number, batch);
    }
}

void sumPlainly(const NeighbourBatch& batch, const Four* values, Four* sums) {
    for (int number = 0; number < batch.count; ++number) {
        Vector3 sum;
        float fourth = 0;
        for (int link = batch.starts[number]; link < batch.starts[number + 1]; ++link) {
            const Four& value = values[batch.others[link]];
            sum += Vector3{value[0], value[1], value[2]} * batch.weights[link];
            fourth += value[3] * batch.weights[link];
        }
        sums[number] = {sum.x, sum.y, sum.z, fourth};
    }
}

/// A step of a dam break that is 25 particles high and 40 long, and as wide as it takes.
void timeParticles(benchmark::State& state, PairKernels kernels) {
    const SimulationDomain domain =
        test::poolOf({100, static_cast<int>(state.range(0)) / 1000, 32}, 0.1F, 2.5F, 40);
    ParticleLiquid liquid(domain, {0.2F, domain.fallingSpeed()}, kernels);
    liquid.advance(0);
    while (state.KeepRunning()) {
        liquid.step(0.004F, 0);
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

void sphScalar(benchmark::State& state) {
    withThreads(1, [&] { timeParticles(state, {findPlainly, sumPlainly}); });
}

void sphVectors(benchmark::State& state) {
    withThreads(1, [&] { timeParticles(state, vectorPairKernels()); });
}

void sphThreads(benchmark::State& state) {
    timeParticles(state, vectorPairKernels());
}

/// As many bytes as a step of the lattice moves, on all threads.
void latticeLimit(benchmark::State& state) {
    constexpr std::size_t parts = 8;
    const auto cells = static_cast<std::size_t>(std::pow(state.range(0), 3));
    const std::size_t part = cells * latticeBytesPerCell / 2 / parts;
    const std::vector<char> from(part * parts, 1);
    std::vector<char> to(from.size());
    while (state.KeepRunning()) {
        parallelFor(parts, {}, [&](std::size_t index) {
            std::memcpy(&to[index * part], &from[index * part], part);
        });
        benchmark::DoNotOptimize(to.data());
    }
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(2 * part * parts));
}

/// A full box, or else a dam break in which half of it is water. Items are its cells of water.
void timeLattice(benchmark::State& state, Device device, int batch) {
    const int side = static_cast<int>(state.range(0));
    const bool isFull = state.range(1) == 0;
    const int wetSide = isFull ? side : static_cast<int>(side / std::numbers::sqrt2);
    const SimulationDomain domain =
        test::poolOf({side, side, side}, 0.1F, 0.1F * static_cast<float>(wetSide), wetSide);
    LatticeArrays arrays = latticeArraysOf(domain, domain.fallingSpeed() / 0.08F);
    const auto backEnd = device == Device::Gpu ? latticeOnGpu(arrays, false) : latticeOnCpu(arrays);
    backEnd->advance(isFull ? batch : 20 * batch);
    while (state.KeepRunningBatch(batch)) {
        backEnd->advance(batch);
    }
    state.SetLabel(backEnd->name());
    state.SetItemsProcessed(state.iterations() * side * wetSide * wetSide);
    state.SetBytesProcessed(state.items_processed() * latticeBytesPerCell);
}

void latticeCpu(benchmark::State& state) {
    timeLattice(state, Device::Cpu, 4);
}

void latticeGpu(benchmark::State& state) {
    if (!hasGpu()) {
        state.SkipWithError("There is no graphics card.");
        return;
    }
    timeLattice(state, Device::Gpu, 100);
}

void liquidDamBreak(benchmark::State& state, LiquidSolver solver) {
    while (state.KeepRunning()) {
        const test::DamBreak found = test::damBreakOf(solver, 16);
        state.counters["least front error"] = std::ranges::min(found.frontErrors);
        state.counters["greatest"] = std::ranges::max(found.frontErrors);
        state.counters["volume error"] = found.volumeError;
    }
}

void liquidTargetShape(benchmark::State& state, LiquidSolver solver) {
    while (state.KeepRunning()) {
        const test::RaisedTargetShape lively =
            test::raiseTargetShape(test::crossOverPool(solver, true), 6);
        const test::RaisedTargetShape plain =
            test::raiseTargetShape(test::crossOverPool(solver, false), 6);
        state.counters["filled"] = lively.filled;
        state.counters["outside"] = lively.outside;
        state.counters["small energy over plain"] = lively.smallEnergy / plain.smallEnergy;
    }
}

void liquidControl(benchmark::State& state, LiquidSolver solver) {
    using Clock = std::chrono::steady_clock;
    LiquidSimulation simulation(test::crossOverPool(solver, true));
    std::chrono::duration<double> directing{};
    const auto start = Clock::now();
    while (state.KeepRunning()) {
        const auto before = Clock::now();
        simulation.direct();
        directing += Clock::now() - before;
        simulation.tick();
    }
    state.counters["control's share, limit 0.15"] = directing / (Clock::now() - start);
}

BENCHMARK(sphScalar)->Arg(50'000)->UseRealTime()->Iterations(30);
BENCHMARK(sphVectors)->Arg(25'000)->Arg(50'000)->Arg(250'000)->UseRealTime()->Iterations(30);
BENCHMARK(sphThreads)->Arg(50'000)->UseRealTime()->Iterations(30);
BENCHMARK(latticeLimit)->Arg(192)->UseRealTime();
BENCHMARK(latticeCpu)
    ->ArgNames({"side", "surface"})
    ->Args({192, 0})
    ->Args({192, 1})
    ->UseRealTime()
    ->Iterations(24);
BENCHMARK(latticeGpu)
    ->ArgNames({"side", "surface"})
    ->Args({256, 0})
    ->Args({256, 1})
    ->UseRealTime()
    ->Iterations(600);
BENCHMARK_CAPTURE(liquidDamBreak, sph, LiquidSolver::Particles)->Iterations(1);
BENCHMARK_CAPTURE(liquidDamBreak, lattice, LiquidSolver::Lattice)->Iterations(1);
BENCHMARK_CAPTURE(liquidTargetShape, sph, LiquidSolver::Particles)->Iterations(1);
BENCHMARK_CAPTURE(liquidTargetShape, lattice, LiquidSolver::Lattice)->Iterations(1);
BENCHMARK_CAPTURE(liquidControl, sph, LiquidSolver::Particles)->Iterations(240);
BENCHMARK_CAPTURE(liquidControl, lattice, LiquidSolver::Lattice)->Iterations(240);

} // namespace
} // namespace thalweg
