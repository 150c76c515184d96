#include "base/angles.h"
#include "base/parallel.h"
#include "bench/memory.h"
#include "document/project_file.h"
#include "gis/vector_writer.h"
#include "import/import.h"
#include "node_data/river_data.h"
#include "nodes/node_types.h"
#include "project/wiring.h"
#include "support/files.h"
#include "support/networks.h"
#include "support/rocks.h"
#include "values/values.h"

#include <benchmark/benchmark.h>

#include <chrono>

namespace thalweg {
namespace {

/// With its copies side by side.
void writeNetwork(const std::filesystem::path& path, int reachCount, int copies = 1) {
    VectorWriter writer(path, Crs::parse("EPSG:32632"));
    writer.beginLayer("rivers", GeometryKind::Lines, {{"width", 0.0}, {"depth", 0.0}});
    std::vector<Reach> reaches = largeNetwork(reachCount);
    const double spacing = boundsOf(makeNetwork(reaches)).size().y + 1000;
    for (int copy = 0; copy < copies; ++copy) {
        for (Reach& reach : reaches) {
            writer.add(reach.points, {*reach.width, 1.0});
            for (Point& point : reach.points) {
                point.y += spacing;
            }
        }
    }
    writer.finish();
}

/// As far as the harmonic stream function over all the water.
void solveAll(const Document& document) {
    Evaluator evaluator;
    const auto scene = evaluator.evaluate<Scene>(document, document.node("export"));
    const FlowField& field = scene->water->field;
    parallelFor(field.layout().cells.size(), {}, [&](std::size_t cell) {
        benchmark::DoNotOptimize(field.flow(static_cast<int>(cell), {}));
    });
}

void timeWithMemory(benchmark::State& state, const std::function<void()>& work) {
    forgetPeakMemory();
    while (state.KeepRunning()) {
        work();
    }
    state.counters["peak_MB"] = peakMegabytes();
}

void importBanksAndSolve(benchmark::State& state) {
    const Scratch scratch;
    writeNetwork(scratch / "rivers.gpkg", static_cast<int>(state.range(0)));
    timeWithMemory(state, [&] { solveAll(importFiles({.files = {scratch / "rivers.gpkg"}})); });
}

/// As the editor does it: it imports the reaches, saves them, and later opens that project.
void importSaveAndOpen(benchmark::State& state) {
    const Scratch scratch;
    writeNetwork(scratch / "rivers.gpkg", static_cast<int>(state.range(0)));
    const auto timed = [&](const std::string& name, const std::function<void()>& work) {
        forgetPeakMemory();
        const auto start = std::chrono::steady_clock::now();
        work();
        state.counters[name + "_s"] =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        state.counters[name + "_MB"] = peakMegabytes();
    };
    while (state.KeepRunning()) {
        Document document;
        timed("import", [&] { document = importFiles({.files = {scratch / "rivers.gpkg"}}); });
        timed("save", [&] { saveProject(document, scratch / "rivers.thalweg"); });
        document = {};
        timed("open", [&] { document = loadProject(scratch / "rivers.thalweg", allNodeTypes()); });
    }
}

void solveRocks(benchmark::State& state) {
    timeWithMemory(state, [&] { solveAll(rapidsWith(static_cast<int>(state.range(0)))); });
}

Ring wavyRing(Point centre, double radius, int pointCount) {
    Ring ring;
    for (int point = 0; point < pointCount; ++point) {
        const double angle = fullTurn * point / pointCount;
        ring.push_back(centre + directionAt(angle) * (radius * (1 + 0.05 * std::sin(7 * angle))));
    }
    return ring;
}

/// A river runs through a round lake. Its area and its shore's points grow with its islands.
void solveLake(benchmark::State& state) {
    const auto islandCount = static_cast<int>(state.range(0));
    const double radius = 130 * std::sqrt(islandCount);
    WaterArea lake{
        .id = 1, .polygon = {wavyRing({}, radius, 20 * islandCount)}, .kind = AreaKind::Lake};
    for (int island = 0; island < islandCount; ++island) {
        // They lie like the seeds of a sunflower.
        const Point centre = directionAt(2.39996 * island) * (0.88 * 130 * std::sqrt(island + 0.5));
        std::ranges::reverse(lake.polygon.emplace_back(wavyRing(centre, 30, 40)));
    }
    const auto rivers = std::make_shared<RiverData>(
        makeNetwork(numbered({channelOf(2 * radius + 1000, 30, 1)}), {lake}));
    timeWithMemory(state, [&] { solveAll(makeDocument("", rivers)); });
}

/// The program's whole bake of flow map tiles. There is more water either in further copies of a
/// network, or in smaller pixels.
void tilesOfMoreWater(benchmark::State& state) {
    const Scratch scratch;
    writeNetwork(scratch / "rivers.gpkg", 400, static_cast<int>(state.range(0)));
    const std::string project = scratch / "rivers.thalweg";
    runThalweg({"import", scratch / "rivers.gpkg", "-o", project});
    const std::string pixelSize = std::to_string(2 / std::sqrt(state.range(1)));
    while (state.KeepRunning()) {
        const Outcome baked = runProgram(
            "/usr/bin/time", {"-f", "%M", "-o", scratch / "peak", THALWEG_PROGRAM, "bake", project,
                              "-o", scratch / "out", "--pixel-size", pixelSize});
        if (baked.status != 0) {
            state.SkipWithError(baked.errors.c_str());
            return;
        }
    }
    state.counters["peak_MB"] = std::stod(readText(scratch / "peak")) / 1000;
}

BENCHMARK(importSaveAndOpen)
    ->ArgName("reaches")
    ->Arg(100'000)
    ->Arg(1'000'000)
    ->UseRealTime()
    ->Iterations(1);
BENCHMARK(solveRocks)->ArgName("rocks")->Arg(1000)->Arg(10000)->UseRealTime()->Iterations(1);
BENCHMARK(solveLake)->ArgName("islands")->Arg(50)->Arg(500)->UseRealTime()->Iterations(1);

BENCHMARK(tilesOfMoreWater)
    ->ArgNames({"copies", "pixels"})
    ->Args({1, 1})
    ->Args({10, 1})
    ->Args({1, 10})
    ->UseRealTime()
    ->Iterations(1);

BENCHMARK(importBanksAndSolve)
    ->ArgName("reaches")
    ->Arg(10000)
    ->Arg(100000)
    ->UseRealTime()
    ->Iterations(1);

} // namespace
} // namespace thalweg
