#include "support/mac_grids.h"

#include <Eigen/IterativeLinearSolvers>
#include <benchmark/benchmark.h>

namespace thalweg {
namespace {

constexpr double fluidTolerance = 1e-4;

GridFlow settledFlowIn(const std::shared_ptr<const MacGrid>& macGrid,
                       const FluidSettings& settings) {
    GridFlow flow(macGrid, settings);
    for (int step = 0; step < 200; ++step) {
        flow.step();
    }
    return flow;
}

void fluidStep(benchmark::State& state) {
    const auto macGrid = test::windingGrid(static_cast<int>(state.range(0)));
    FluidSettings settings = test::riverSettings(*macGrid);
    settings.steering = {0.3, 6};
    GridFlow flow = settledFlowIn(macGrid, settings);
    double iterations = 0;
    while (state.KeepRunning()) {
        flow.step();
        iterations += flow.lastIterations();
    }
    state.counters["wet cells"] = macGrid->wetCells;
    state.counters["iterations"] = iterations / static_cast<double>(state.iterations());
    state.SetLabel("limit at 150,000 cells: 33 ms");
}

/// One step's share of it.
void fluidControl(benchmark::State& state) {
    const auto macGrid = test::windingGrid(static_cast<int>(state.range(0)));
    Steering steering(macGrid, {0.3, 6});
    Faces velocity = macGrid->given;
    while (state.KeepRunningBatch(Steering::stepsPerUpdate)) {
        steering.update(velocity);
        for (int step = 0; step < Steering::stepsPerUpdate; ++step) {
            steering.apply(velocity);
        }
    }
}

/// What each cell gains from a change with long waves and short ones.
Field gainsToSolveIn(const MacGrid& macGrid) {
    Faces change =
        settledFlowIn(std::make_shared<MacGrid>(macGrid), test::riverSettings(macGrid)).change();
    std::ranges::fill(change[1], 0.0F);
    Field gains;
    measureGains(macGrid, change, gains);
    return gains;
}

void projectionByMultigrid(benchmark::State& state) {
    const auto macGrid = test::windingGrid(static_cast<int>(state.range(0)));
    const Field gains = gainsToSolveIn(*macGrid);
    Poisson poisson(macGrid->grid, conductancesOf(*macGrid));
    Field pressures;
    while (state.KeepRunning()) {
        state.counters["iterations"] = poisson.solve(gains, fluidTolerance, pressures);
    }
}

void projectionByEigen(benchmark::State& state) {
    const auto macGrid = test::windingGrid(static_cast<int>(state.range(0)));
    const Field gains = gainsToSolveIn(*macGrid);
    const Faces conductances = conductancesOf(*macGrid);
    std::map<int, int> numbers;
    std::vector<Eigen::Triplet<double>> entries;
    const auto numberOf = [&](int index) {
        return numbers.emplace(index, numbers.size()).first->second;
    };
    macGrid->grid->forEachPlace([&](int index, int column, int row) {
        for (const int axis : {0, 1}) {
            if (const double conductance = conductances[axis][index]; conductance > 0) {
                const int other = numberOf(macGrid->grid->indexOf(column - 1 + axis, row - axis));
                const int own = numberOf(index);
                entries.insert(entries.end(), {{own, own, conductance},
                                               {other, other, conductance},
                                               {own, other, -conductance},
                                               {other, own, -conductance}});
            }
        }
    });
    Eigen::SparseMatrix<double> matrix(std::ssize(numbers), std::ssize(numbers));
    matrix.setFromTriplets(entries.begin(), entries.end());
    Eigen::VectorXd sources(numbers.size());
    for (const auto& [index, number] : numbers) {
        sources[number] = gains[index];
    }
    sources.array() -= sources.mean();
    // The natural order suits a grid better than Eigen's usual one. Factoring is not timed.
    using Preconditioner =
        Eigen::IncompleteCholesky<double, Eigen::Lower, Eigen::NaturalOrdering<int>>;
    Eigen::ConjugateGradient<decltype(matrix), Eigen::Lower | Eigen::Upper, Preconditioner> solver(
        matrix);
    solver.setTolerance(fluidTolerance);
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(solver.solve(sources).eval());
    }
    state.counters["iterations"] = static_cast<double>(solver.iterations());
}

void publishedFlows(benchmark::State& state) {
    const auto advection = static_cast<Advection>(state.range(0));
    while (state.KeepRunning()) {
        state.counters["cavity 100"] = test::cavityError(100, 128, advection);
        state.counters["cavity 1000"] = test::cavityError(1000, 128, advection);
        state.counters["Strouhal"] = test::strouhalNumber(24, advection);
    }
    state.SetLabel(std::array{"upwind", "semi-Lagrangian", "FLIP"}[state.range(0)] +
                   std::string("; limits: 0.02, and 0.285 to 0.315"));
}

void detailKept(benchmark::State& state) {
    while (state.KeepRunning()) {
        state.counters["over plain"] = test::detailKeptOverPlain(0.2);
    }
    state.SetLabel("limit: 2");
}

BENCHMARK(fluidStep)->Arg(15'500)->Arg(155'000)->UseRealTime()->MinTime(2);
BENCHMARK(fluidControl)->Arg(155'000)->UseRealTime();
BENCHMARK(projectionByMultigrid)->Arg(15'500)->Arg(155'000)->UseRealTime();
BENCHMARK(projectionByEigen)->Arg(15'500)->Arg(155'000)->UseRealTime();
BENCHMARK(publishedFlows)->DenseRange(0, 2)->Iterations(1)->UseRealTime();
BENCHMARK(detailKept)->Iterations(1)->UseRealTime();

} // namespace
} // namespace thalweg
