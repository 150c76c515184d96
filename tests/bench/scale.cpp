#include "base/parallel.h"
#include "gis/vector_writer.h"
#include "import/import.h"
#include "support/files.h"
#include "support/networks.h"
#include "values/values.h"

#include <benchmark/benchmark.h>

#include <fstream>

namespace thalweg {
namespace {

/// Linux only; elsewhere it reads 0.
double peakMegabytes() {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes / 1000;
}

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

/// From a GeoPackage to balanced discharge, banks, and the harmonic stream function over all the
/// water.
void importBanksAndSolve(benchmark::State& state) {
    const Scratch scratch;
    writeNetwork(scratch / "rivers.gpkg", static_cast<int>(state.range(0)));
    while (state.KeepRunning()) {
        const Document document = importFiles({.files = {scratch / "rivers.gpkg"}});
        Evaluator evaluator;
        const auto scene = evaluator.evaluate<Scene>(document, document.node("export"));
        const FlowField& field = scene->water->field;
        parallelFor(field.layout().cells.size(), {}, [&](std::size_t cell) {
            benchmark::DoNotOptimize(field.flow(static_cast<int>(cell), {}));
        });
    }
    state.counters["peak_MB"] = peakMegabytes();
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
