#include "base/cancellation.h"
#include "base/parallel.h"
#include "document/edits.h"
#include "document/project_file.h"
#include "evaluator/worker.h"
#include "fields/flow_tiles.h"
#include "import/import.h"
#include "nodes/node_types.h"
#include "preview/live_view.h"
#include "samples/samples.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/networks.h"
#include "support/random_edits.h"
#include "values/values.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <latch>

using namespace thalweg;

namespace {

Document documentOf(const std::vector<Reach>& reaches) {
    return makeDocument("", std::make_shared<RiverData>(makeNetwork(reaches)));
}

Reach longRiver(double nudge) {
    Polyline line = sampled(
        400, [](double fraction) { return Point{6000 * fraction, 40 * std::sin(130 * fraction)}; });
    line[70].y += nudge;
    return reachOf(line, 5, 10);
}

Key pixelsOf(Evaluator& evaluator, const Document& document, const std::stop_token& stop = {}) {
    const auto scene = evaluator.evaluate<Scene>(document, document.node("export"), stop);
    const FlowPixels pixels =
        FlowTiles(scene->water->field, {}, scene->caches->tiles).pixels({0, -64, 6000, 128}, stop);
    return hashOf(pixels.east.values, pixels.north.values, pixels.depth.values,
                  pixels.distance.values);
}

void dawdle(std::size_t index) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1 + index % 3));
}

/// Returns how often one of many threads began a step of an outer loop while still in another.
int countOverlapsAround(const std::function<void()>& innerLoop) {
    constexpr int threads = 8;
    const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, threads);
    std::atomic<int> overlaps = 0;
    const auto step = [&](std::size_t) {
        static thread_local int depth = 0;
        overlaps += depth++ > 0 ? 1 : 0;
        innerLoop();
        --depth;
    };
    tbb::task_arena(threads).execute([&] {
        for (int round = 0; round < 20; ++round) {
            parallelFor(40, {}, step);
        }
    });
    return overlaps;
}

} // namespace

class EvaluatorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anEditRecomputesLittleAndUndoNothing() {
        Evaluator evaluator;
        const ResultCache& tiles = evaluator.caches().tiles;
        const Key original = pixelsOf(evaluator, documentOf({longRiver(0)}));
        const std::size_t all = tiles.computed();
        const Key edited = pixelsOf(evaluator, documentOf({longRiver(8)}));
        QVERIFY(edited != original);
        QVERIFY(tiles.computed() - all < all / 4);

        const std::size_t before = tiles.computed() + evaluator.caches().shapes.computed();
        QCOMPARE(pixelsOf(evaluator, documentOf({longRiver(0)})), original);
        QCOMPARE(tiles.computed() + evaluator.caches().shapes.computed(), before);

        Evaluator fresh;
        QCOMPARE(pixelsOf(fresh, documentOf({longRiver(8)})), edited);
    }

    void everyParameterIsPartOfTheKey() {
        Evaluator evaluator;
        Document document = documentOf(confluenceReaches());
        Key previous = pixelsOf(evaluator, document);
        for (const char* setting :
             {"rivers.discharge_scale=2", "rivers.width_scale=1.2", "rivers.rounding=2",
              "flow.bed_shape=1", "flow.bank_depth=0.4", "flow.depth_power=1", "flow.solver=idw",
              "flow.idw_exponent=2", "flow.idw_radius=2"}) {
            document = applyAssignment(document, setting);
            const Key pixels = pixelsOf(evaluator, document);
            QVERIFY2(pixels != previous, setting);
            previous = pixels;
        }
    }

    void aSmallBudgetIsKeptAndChangesNoPixel() {
        constexpr std::size_t budget = 2 << 20;
        Evaluator small(budget);
        Evaluator large;
        QCOMPARE(pixelsOf(small, documentOf({longRiver(0)})),
                 pixelsOf(large, documentOf({longRiver(0)})));
        QVERIFY(small.caches().shapes.bytes() + small.caches().tiles.bytes() <= budget);
        QVERIFY(large.caches().tiles.bytes() > budget);
    }

    void threadsThatWantOneResultComputeItOnce() {
        ResultCache cache(1 << 20);
        std::atomic<int> runs = 0;
        parallelFor(2000, {}, [&](std::size_t index) {
            cache.make(index / 200, [&] { return Raster(50, 50, static_cast<float>(++runs)); });
        });
        QCOMPARE(runs.load(), 10);
    }

    void cancelledWorkLeavesTheCacheSound() {
        Evaluator evaluator;
        Evaluator fresh;
        const Document document = documentOf({longRiver(0)});
        const auto scene = evaluator.evaluate<Scene>(document, document.node("export"));
        const std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, scene->water->field.flow(0, source.get_token()));
        QCOMPARE(pixelsOf(evaluator, document), pixelsOf(fresh, document));
    }

    /// Two views share one small cache, and neither is left to finish until the end.
    void viewsThatAreEditedInMidWorkEndTheSame() {
        const Scratch scratch;
        Document document = loadProject(writeSample("valley", scratch / "v"), allNodeTypes());
        const auto evaluator = std::make_shared<Evaluator>(16 << 20);
        LiveView first(evaluator, [] {});
        LiveView second(evaluator, [] {});
        Camera camera{.target = {utmOffset + Point{900, 550}}, .size = {300, 200}};
        std::mt19937 random(5);
        for (int step = 0; step < 40; ++step) {
            try {
                document = randomlyEdited(document, random);
            } catch (const Error&) {
                first.cancel();
            }
            camera.metresPerPixel = 1 + step % 4;
            first.setCamera(camera);
            second.setCamera(camera);
            second.setDocument(document);
            const int revision = first.setDocument(document, step % 3 == 1);
            if (step % 4 == 0) {
                first.waitForRevision(revision);
            }
        }
        first.waitUntilIdle();
        second.waitUntilIdle();
        const Point place = camera.target.map;
        QCOMPARE(first.frame()->error + second.frame()->error, "");
        QVERIFY(first.frame()->world->water->problems == second.frame()->world->water->problems);
        int wetCount = 0;
        for (double north = -200; north < 200; ++north) {
            const auto velocity = first.frame()->tiles.velocityAt(place + Point{0, north});
            QVERIFY(velocity == second.frame()->tiles.velocityAt(place + Point{0, north}));
            wetCount += velocity ? 1 : 0;
        }
        QVERIFY(wetCount > 0);
    }

    // An outer step could wait for ever for a result that the thread itself is computing.
    void aWaitingThreadTakesNoOuterStep() {
        const auto orderedStep = [](std::size_t index) -> OrderedStep {
            dawdle(index);
            return [] {
            };
        };
        QCOMPARE(countOverlapsAround([] { parallelFor(6, {}, dawdle); }), 0);
        QCOMPARE(countOverlapsAround([&] { parallelInOrder(6, {}, orderedStep); }), 0);
    }

    void aNewJobCancelsTheOnesBeforeIt() {
        Worker worker;
        std::latch started(1);
        std::latch release(1);
        int finished = 0;
        auto running = worker.submit([&](const std::stop_token& stop) {
            started.count_down();
            release.wait();
            throwIfStopped(stop);
        });
        started.wait();
        auto waiting = worker.submit([&](const std::stop_token&) { finished += 10; });
        auto latest = worker.submit([&](const std::stop_token&) { ++finished; });
        release.count_down();
        latest.get();
        QVERIFY_THROWS_EXCEPTION(Cancelled, running.get());
        QVERIFY_THROWS_EXCEPTION(Cancelled, waiting.get());
        QCOMPARE(finished, 1);
    }
};

THALWEG_TEST(EvaluatorTest)
#include "evaluator_test.moc"
