// How soon the view's flow follows a drag of a bank, drawing aside.

#include "bench/memory.h"
#include "document/project_file.h"
#include "editing/bank_strokes.h"
#include "geometry/polyline.h"
#include "nodes/node_types.h"
#include "preview/live_view.h"
#include "project/paint_edits.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "samples/samples.h"
#include "support/files.h"
#include "support/networks.h"
#include "support/rocks.h"

#include <benchmark/benchmark.h>

#include <chrono>

namespace thalweg {
namespace {

constexpr int dragCount = 20;
constexpr int stepsPerDrag = 15;
constexpr double viewWidths = 24;
constexpr double radiusWidths = 2;

/// It is the sample for 0 reaches, and for 1 it is a river among 100 rocks.
Document documentOf(int reachCount, const Scratch& scratch) {
    if (reachCount <= 1) {
        return reachCount == 1
                   ? rapidsWith(100)
                   : loadProject(writeSample("valley", scratch / "sample"), allNodeTypes());
    }
    const auto rivers = std::make_shared<RiverData>(makeNetwork(largeNetwork(reachCount)));
    return withGround(makeDocument("", rivers), {.id = "plain", .type = &plainNode()});
}

struct Timings {
    std::vector<double> steps;
    std::vector<double> releases;
    std::vector<double> discharges;
    std::vector<double> connections;
    double peakMegabytes = 0;
};

/// From making the edit until every tile in view shows its flow.
double secondsToShow(LiveView& live, const std::function<Document()>& edit, bool isDraft) {
    const auto start = std::chrono::steady_clock::now();
    live.waitForRevision(live.setDocument(edit(), isDraft));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Shows a document in a view of 1280 × 720 pixels round a point.
void lookAt(LiveView& live, const Document& document, Point point, double width) {
    Camera camera{.target = {point}};
    camera.metresPerPixel = viewWidths * width / camera.size.x;
    live.setCamera(camera);
    live.setDocument(document);
    live.waitUntilIdle();
}

const Reach& reachAt(const Document& document, double fraction) {
    const auto& reaches = riversOf(document).network().reaches;
    return *reaches[static_cast<std::size_t>(fraction * static_cast<double>(reaches.size()))];
}

/// Pulls a bank outwards by half the river's width.
void timeDrag(LiveView& live, const Document& document, double fraction, Timings& timings) {
    const MeasuredLine line(reachAt(document, fraction).points);
    const Point middle = line.pointAt(line.length() * (0.3 + 0.4 * fraction));
    lookAt(live, document, middle, 10);
    const auto before = live.frame()->world->water;
    const auto found = nearestBank(*before->hydraulics, before->field.layout(), middle, 100);
    if (!found) {
        return;
    }
    const CourseRuler ruler(*before->hydraulics, before->field.layout().courses[found->course]);
    const Station station = ruler.stationAt(found->place);
    lookAt(live, document, found->position, station.span());

    Document edited;
    for (int step = 1; step <= stepsPerDrag; ++step) {
        const Point shift =
            station.leftward * (found->side * station.span() * step / stepsPerDrag / 2);
        const auto edit = [&] {
            return edited = editRivers(
                       document, dragBank(ruler, *found, shift, radiusWidths * station.span()));
        };
        timings.steps.push_back(secondsToShow(live, edit, true));
    }
    timings.releases.push_back(secondsToShow(live, [&] { return edited; }, false));
}

/// Pins a reach's discharge, and deletes that reach.
void timeWideEdits(LiveView& live, const Document& document, double fraction, Timings& timings) {
    const Reach& reach = reachAt(document, fraction);
    const Point middle = midpointOf(reach.points);
    lookAt(live, document, middle, 10);
    timings.discharges.push_back(secondsToShow(
        live, [&] { return addPin(document, {PinKind::Discharge, middle, 20}); }, false));
    lookAt(live, document, middle, 10);
    timings.connections.push_back(secondsToShow(
        live, [&] { return editRivers(document, DeleteReaches{{anchorAt(reach, 1)}}); }, false));
}

const Timings& timingsFor(int reachCount) {
    static std::map<int, Timings> measured;
    if (!measured.contains(reachCount)) {
        const Scratch scratch;
        forgetPeakMemory();
        const Document document = documentOf(reachCount, scratch);
        LiveView live(std::make_shared<Evaluator>(768UL << 20), [] {});
        Timings& timings = measured[reachCount];
        const int count = reachCount > 1 ? dragCount / 2 : dragCount;
        for (int drag = 0; drag < count; ++drag) {
            timeDrag(live, document, (drag + 0.5) / count, timings);
        }
        if (reachCount >= 100'000) {
            // The first edit of connections also notes each reach's discharge, which is timed
            // apart.
            timeWideEdits(live, document, 0.55, timings);
            const Reach& last = reachAt(document, 0.99);
            const Document settled = editRivers(document, DeleteReaches{{anchorAt(last, 1)}});
            for (int edit = 0; edit < 6; ++edit) {
                timeWideEdits(live, settled, (edit + 0.5) / 7, timings);
            }
        }
        timings.peakMegabytes = peakMegabytes();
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

void editDischarge(benchmark::State& state) {
    report(state, timingsFor(static_cast<int>(state.range(0))).discharges, 100);
}

void editConnections(benchmark::State& state) {
    const Timings& timings = timingsFor(static_cast<int>(state.range(0)));
    report(state, {timings.connections.begin() + 1, timings.connections.end()}, 100);
    state.counters["first_ms"] = 1000 * timings.connections.front();
    state.counters["peak_MB"] = timings.peakMegabytes;
}

void once(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgName("reaches")->UseManualTime()->Iterations(1);
}

BENCHMARK(dragStep)->Arg(0)->Arg(1)->Arg(10'000)->Arg(100'000)->Arg(1'000'000)->Apply(once);
BENCHMARK(release)->Arg(0)->Arg(1)->Arg(10'000)->Arg(100'000)->Apply(once);
BENCHMARK(editDischarge)->Arg(100'000)->Arg(1'000'000)->Apply(once);
BENCHMARK(editConnections)->Arg(100'000)->Arg(1'000'000)->Apply(once);

} // namespace
} // namespace thalweg
