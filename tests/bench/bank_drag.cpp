// How soon the view's flow follows a drag of a bank, drawing aside.

#include "document/project_file.h"
#include "editing/bank_strokes.h"
#include "nodes/node_types.h"
#include "preview/live_view.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "samples/samples.h"
#include "support/files.h"
#include "support/networks.h"

#include <benchmark/benchmark.h>

#include <chrono>

namespace thalweg {
namespace {

constexpr int dragCount = 20;
constexpr int stepsPerDrag = 15;
constexpr double viewWidths = 24;
constexpr double radiusWidths = 2;

/// The sample for 0 reaches.
Document documentOf(int reachCount, const Scratch& scratch) {
    if (reachCount == 0) {
        return loadProject(writeSample("valley", scratch / "sample"), allNodeTypes());
    }
    const auto rivers = std::make_shared<RiverData>(makeNetwork(largeNetwork(reachCount)));
    return withGround(makeDocument("", rivers), {.id = "plain", .type = &plainNode()});
}

struct Timings {
    std::vector<double> steps;
    std::vector<double> releases;
};

/// From making the edit until every tile in view shows its flow.
double secondsToShow(LiveView& live, const std::function<Document()>& edit, bool isDraft) {
    const auto start = std::chrono::steady_clock::now();
    live.waitForRevision(live.setDocument(edit(), isDraft));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Pulls a bank outwards by half the river's width, in a view of 1280 × 720 pixels.
void timeDrag(LiveView& live, const Document& document, double fraction, Timings& timings) {
    live.setDocument(document);
    live.waitUntilIdle();
    const auto water = live.frame()->world->water;
    const Courses& courses = water->field.layout().courses;
    const auto course = static_cast<int>(fraction * static_cast<double>(courses.size()));
    const CourseRuler ruler(*water->hydraulics, courses[course]);
    const Point middle = ruler.stationAt(ruler.length() * (0.3 + 0.4 * fraction)).centre;
    const auto bank = nearestBank(*water->hydraulics, water->field.layout(), middle, 100);
    if (!bank) {
        return;
    }
    const Station station = ruler.stationAt(bank->place);
    Camera camera{.target = {bank->position}};
    camera.metresPerPixel = viewWidths * station.span() / camera.size.x;
    live.setCamera(camera);
    live.waitUntilIdle();

    Document edited;
    for (int step = 1; step <= stepsPerDrag; ++step) {
        const Point shift =
            station.leftward * (bank->side * station.span() * step / stepsPerDrag / 2);
        const auto edit = [&] {
            return edited = editRivers(
                       document, dragBank(ruler, *bank, shift, radiusWidths * station.span()));
        };
        timings.steps.push_back(secondsToShow(live, edit, true));
    }
    timings.releases.push_back(secondsToShow(live, [&] { return edited; }, false));
}

const Timings& timingsFor(int reachCount) {
    static std::map<int, Timings> measured;
    if (!measured.contains(reachCount)) {
        const Scratch scratch;
        const Document document = documentOf(reachCount, scratch);
        LiveView live(std::make_shared<Evaluator>(768UL << 20), [] {});
        for (int drag = 0; drag < dragCount; ++drag) {
            timeDrag(live, document, (drag + 0.5) / dragCount, measured[reachCount]);
        }
    }
    return measured.at(reachCount);
}

/// The time that it reports is the 95th percentile.
void report(benchmark::State& state, std::vector<double> seconds, double limitMilliseconds) {
    std::ranges::sort(seconds);
    while (state.KeepRunning()) {
        state.SetIterationTime(seconds[(seconds.size() * 95 + 99) / 100 - 1]);
    }
    state.counters["median_ms"] = 1000 * seconds[seconds.size() / 2];
    state.counters["limit_ms"] = limitMilliseconds;
    state.counters["count"] = static_cast<double>(seconds.size());
}

void dragStep(benchmark::State& state) {
    report(state, timingsFor(static_cast<int>(state.range(0))).steps, 33);
}

void release(benchmark::State& state) {
    report(state, timingsFor(static_cast<int>(state.range(0))).releases, 500);
}

BENCHMARK(dragStep)->ArgName("reaches")->Arg(0)->Arg(10000)->UseManualTime()->Iterations(1);
BENCHMARK(release)->ArgName("reaches")->Arg(0)->Arg(10000)->UseManualTime()->Iterations(1);

} // namespace
} // namespace thalweg
