// A first export from the editor's evaluator, and another after one edit of a bank.

#include "bake/bake.h"
#include "import/import.h"
#include "project/river_edits.h"
#include "support/files.h"

#include <benchmark/benchmark.h>

#include <chrono>

namespace thalweg {
namespace {

struct Exports {
    double firstSeconds = 0;
    double againSeconds = 0;
    BakeSummary again;
};

Exports timeExports(const std::filesystem::path& data) {
    const Scratch scratch;
    const auto evaluator = std::make_shared<Evaluator>(768UL << 20);
    const Presets presets;
    Exports exports;
    const auto secondsToExport = [&](const Document& document) {
        // The editor has shown the document by the time that the user exports it.
        const auto scene = evaluator->evaluate<Scene>(document, document.node("export"));
        const auto start = std::chrono::steady_clock::now();
        exports.again =
            bake(*scene, document.origin, *presets.named("flowmap").exporter, scratch / "out");
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    const Document document =
        importFiles({.files = {data / "streams.gpkg"}, .dem = {{data / "dem.tif"}}});
    exports.firstSeconds = secondsToExport(document);
    const auto& reaches = riversOf(document).network().reaches;
    const auto widest =
        std::ranges::max(reaches, {}, [](const auto& reach) { return reach->width; });
    exports.againSeconds = secondsToExport(editRivers(
        document, AddBankOffsets{{{anchorOf(*widest), BankOffsetKind::LeftBank, 40, 0.5}}}));
    return exports;
}

void exportBulkley(benchmark::State& state) {
    const auto data =
        std::filesystem::path(qgetenv("THALWEG_REFERENCE_DATA").toStdString()) / "data/bulkley";
    if (!std::filesystem::exists(data)) {
        state.SkipWithError("THALWEG_REFERENCE_DATA does not hold bulkley");
        return;
    }
    static const Exports exports = timeExports(data);
    const bool isAgain = state.range(0) == 1;
    while (state.KeepRunning()) {
        state.SetIterationTime(isAgain ? exports.againSeconds : exports.firstSeconds);
    }
    state.counters["files_written"] =
        static_cast<double>(exports.again.fileCount - (isAgain ? exports.again.keptCount : 0));
}

BENCHMARK(exportBulkley)->ArgName("again")->Arg(0)->Arg(1)->UseManualTime()->Iterations(1);

} // namespace
} // namespace thalweg
