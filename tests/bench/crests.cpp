#include "support/evaluated.h"
#include "support/rocks.h"

#include "preview/live_view.h"
#include "project/obstacle_edits.h"
#include "region_effects/shockwaves.h"
#include "waves/strips.h"

#include <benchmark/benchmark.h>

namespace thalweg {
namespace {

/// One frame's work on one thread. With `patches`, the crossings are found too.
void retraceCrests(benchmark::State& state) {
    const Document document = rapidsWith(100);
    const Evaluated water(document);
    std::vector<std::shared_ptr<const NearFlow>> flows;
    for (const auto& rock : obstaclesOf(document)) {
        flows.push_back(nearFlowOf(water.world.source(), *rock));
    }
    Crests crests;
    for (double seconds = 0; state.KeepRunning(); seconds += 1.0 / 60) {
        crests.clear();
        for (const auto& flow : flows) {
            water.world.water->waves->trace(*flow, seconds, crests);
        }
        if (state.range(0) > 0) {
            benchmark::DoNotOptimize(crossingsOf(quadsOf(crests)));
        }
    }
    state.counters["crests"] = static_cast<double>(crests.size());
    state.counters["limit_ms"] = 4;
}

/// From moving the middle one of some rocks until the view has its flow and its waves.
void dragRock(benchmark::State& state) {
    const Document document = rapidsWith(static_cast<int>(state.range(0)));
    Obstacle rock = *obstaclesOf(document).at(state.range(0) / 2);
    LiveView live(std::make_shared<Evaluator>(768UL << 20), [] {});
    live.setCamera({.target = {rock.position}, .metresPerPixel = 0.04});
    live.setDocument(document);
    live.waitUntilIdle();
    while (state.KeepRunning()) {
        rock.position.x -= 0.05;
        live.waitForRevision(live.setDocument(replaceObstacles(document, {rock}), true));
    }
}

BENCHMARK(retraceCrests)->ArgName("patches")->Arg(0)->Arg(1);
BENCHMARK(dragRock)
    ->ArgName("among")
    ->Arg(1)
    ->Arg(20)
    ->Arg(100)
    ->Arg(1000)
    ->UseRealTime()
    ->Iterations(40);

} // namespace
} // namespace thalweg
