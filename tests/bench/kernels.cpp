#include "base/parallel.h"
#include "bed/distance_field.h"
#include "bench/narrow_vectors.h"
#include "bench/scene.h"
#include "support/networks.h"
#include "support/solved.h"

#include <benchmark/benchmark.h>

namespace thalweg {
namespace {

constexpr int blockSize = FlowTiles::blockSize;
constexpr PixelRect wholeScene{0, 0, MeanderScene::side, MeanderScene::side};
constexpr PixelGrid sceneGrid{MeanderScene::window.northWest, 1};

void forEachBlock(const std::function<void(const PixelRect&)>& work) {
    const std::vector<GridIndex> blocks = wholeScene.tiles(blockSize);
    parallelFor(blocks.size(), {},
                [&](std::size_t index) { work(tileRect(blocks[index], blockSize)); });
}

void repeatOnThreads(benchmark::State& state, const std::function<void()>& work) {
    withThreads(static_cast<int>(state.range(0)), [&] {
        while (state.KeepRunning()) {
            work();
        }
    });
}

/// Every pixel, however far out on land, with the index built each time.
void distanceField(benchmark::State& state) {
    const MeanderScene& scene = MeanderScene::get();
    Raster distances(MeanderScene::side, MeanderScene::side);
    repeatOnThreads(state, [&] {
        const SegmentIndex banks(scene.outline.banks.segments());
        forEachBlock([&](const PixelRect& rect) {
            Raster depth(blockSize, blockSize);
            copyOverlap(scene.depth, wholeScene, depth, rect);
            copyOverlap(
                signedDistances(std::array{&banks}, sceneGrid.window(rect), depth, infinity), rect,
                distances, wholeScene);
        });
    });
}

void distanceFieldAvx2(benchmark::State& state) {
    const NarrowVectors narrow;
    distanceField(state);
}

void drawVelocity(const Outline& outline, const Bed& bed, Solver solver) {
    const StreamFunction stream =
        solveSubdomain(joinSubdomain({outline, bed}, {}), {solver}).front();
    forEachBlock([&](const PixelRect& rect) {
        FlowRasters rasters(blockSize, blockSize);
        drawFlow(bed, stream, sceneGrid.window(rect), rasters);
        benchmark::DoNotOptimize(rasters);
    });
}

/// From banks and bed to velocity at every pixel.
void idwVelocity(benchmark::State& state) {
    const MeanderScene& scene = MeanderScene::get();
    repeatOnThreads(state, [&] { drawVelocity(scene.outline, scene.bed, Solver::Idw); });
}

void idwVelocityWithBed(benchmark::State& state) {
    const Outline& outline = MeanderScene::get().outline;
    repeatOnThreads(state,
                    [&] { drawVelocity(outline, shapeBed(outline, CrossSection()), Solver::Idw); });
}

void harmonicVelocity(benchmark::State& state) {
    const MeanderScene& scene = MeanderScene::get();
    repeatOnThreads(state, [&] { drawVelocity(scene.outline, scene.bed, Solver::Harmonic); });
}

/// All the way from centre lines to IDW velocity and distance at 0.5 m, for 200 reaches.
void idwNetwork(benchmark::State& state) {
    const RiverNetwork network = makeNetwork(largeNetwork(200));
    repeatOnThreads(state, [&] {
        Solved solved(network, {Solver::Idw});
        const FlowTiles tiles(solved.field, {{}, 0.5}, solved.caches.tiles);
        const auto blocks =
            tiles.blocksNearWater(tiles.grid().cover(solved.field.layout().bounds()), 0, {});
        parallelFor(blocks.size(), {}, [&](std::size_t index) { tiles.block(blocks[index], {}); });
    });
}

BENCHMARK(distanceField)->ArgName("threads")->Arg(1)->Arg(2)->UseRealTime()->MinTime(2);
BENCHMARK(distanceFieldAvx2)->ArgName("threads")->Arg(1)->UseRealTime()->MinTime(2);
BENCHMARK(idwVelocity)->ArgName("threads")->Arg(1)->UseRealTime()->MinTime(2);
BENCHMARK(idwVelocityWithBed)->ArgName("threads")->Arg(1)->UseRealTime();
BENCHMARK(harmonicVelocity)->ArgName("threads")->Arg(1)->UseRealTime();
BENCHMARK(idwNetwork)->ArgName("threads")->Arg(1)->Arg(2)->UseRealTime()->MinTime(3);

} // namespace
} // namespace thalweg
