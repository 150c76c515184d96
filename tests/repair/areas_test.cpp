#include "geometry/polyline.h"
#include "network/hydraulics.h"
#include "repair/areas.h"
#include "repair/clipping.h"
#include "repair/direction.h"
#include "repair/repair.h"
#include "repair/skeleton.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/networks.h"
#include "support/solved.h"

using namespace thalweg;

namespace {

Point onRiver(double x, double across = 0) {
    return {x, 60 * std::sin(x / 120) + across};
}

/// 40 m wide, from x = 0 to 1500.
Polygon windingRiver() {
    Ring ring = sampled(150, [](double fraction) { return onRiver(1500 * fraction, -20); });
    const Polyline left =
        sampled(150, [](double fraction) { return onRiver(1500 * (1 - fraction), 20); });
    ring.insert(ring.end(), left.begin(), left.end());
    return {ring};
}

struct Fitted {
    Fitted(std::vector<Reach> lines, const std::vector<Polygon>& polygons, Openings openings = {},
           const HeightAt& heightAt = {})
        : reaches(numbered(std::move(lines))) {
        for (const Polygon& polygon : polygons) {
            areas.push_back({1, "", polygon});
        }
        mendAreas(areas, problems);
        fitLinesToAreas(reaches, areas, 10, openings, problems);
        directReaches(
            reaches, {.heightAt = heightAt, .inlets = openings.inlets, .outlets = openings.outlets},
            problems);
    }

    Solved solve() const { return Solved(makeNetwork(reaches, areas)); }
    auto count(const std::string& kind) const {
        return std::ranges::count(problems, kind, &Problem::kind);
    }

    std::vector<Reach> reaches;
    std::vector<WaterArea> areas;
    Problems problems;
};

double dischargeAt(const Solved& solved, double x) {
    return solved.dischargeThrough({onRiver(x, 25), onRiver(x, -25)});
}

} // namespace

class AreasTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// The fuzzer's findings.
    void sliversAndKnotsAreRepairedLikeAnyOthers() {
        const Ring hairline{{0, 0}, {500, 500}, {250, 250.0001}};
        const Ring tailed{{465, 465}, {150.0001, 150.0001}, {150.0001, -0.3}, {0, 0}};
        const Reach knot =
            reachOf({{329.7, 465}, {0, 0}, {465, 0}, {0, 465}, {0, 0}, {465, 0}, {0, 465}, {0, 0}});
        const Reach loop =
            reachOf({{329.7, 465}, {465, 329.7}, {329.7, 465}, {0, 0}, {0, 465}, {465, 465}});
        const std::vector<std::pair<std::vector<Reach>, Ring>> drawings{
            {{reachOf({{0, 0}, {270, 465}})}, hairline},
            {{}, tailed},
            {{knot}, {}},
            {{loop}, {{0, 465}, {465, 0}, {0, 0}}}};
        for (auto [lines, shore] : drawings) {
            std::vector<Reach> reaches = numbered(lines);
            for (Reach& reach : reaches) {
                std::ranges::for_each(reach.points, [](Point& point) { point += utmOffset; });
            }
            std::ranges::for_each(shore, [](Point& point) { point += utmOffset; });
            std::vector<WaterArea> areas{{1, "", {shore}}};
            Problems problems;
            repairNetwork(reaches, areas, {.drawnDownstream = true}, problems);
            const ReachGraph graph = thalweg::connect(reaches);
            QVERIFY(!reaches.empty() || !areas.empty());
            QCOMPARE(downstreamOrder(graph).size(), graph.junctions.size());
        }
    }

    /// The fuzzer's too. If work grew with the square of the length, this would take minutes.
    void aLongStraightSliverGetsItsAxis() {
        const Ring sliver{utmOffset + Point{0.01, 0}, utmOffset + Point{4650, 4650},
                          utmOffset + Point{2700, 2700}};
        const Skeleton skeleton({sliver});
        QCOMPARE_GT(skeleton.nodes().size(), 10'000U);
        for (const Skeleton::Node& node : skeleton.nodes()) {
            CHECK_NEAR(node.position.x - utmOffset.x, node.position.y - utmOffset.y, 0.011);
        }
    }

    void aRiverWithNoLineFlowsDownItsDem() {
        for (const double slope : {0.004, -0.004}) {
            const Fitted fitted({}, {windingRiver()}, {},
                                [&](Point point) { return -slope * point.x; });
            QCOMPARE(fitted.reaches.size(), 1U);
            CHECK_NEAR(fitted.reaches[0].width.value_or(0), 38, 2.5);
            for (const Point point : fitted.reaches[0].points) {
                CHECK_NEAR(point.y, onRiver(point.x).y, 7);
            }
            const Solved solved = fitted.solve();
            const double expected = std::copysign(solved.hydraulics.flows[0].discharge.out, slope);
            for (const double x : {30.0, 700.0, 1470.0}) {
                CHECK_NEAR(dischargeAt(solved, x), expected, 0.3);
            }
        }
    }

    void aNamedInletSetsTheDirection() {
        for (const double inlet : {0.0, 1500.0}) {
            const Solved solved =
                Fitted({}, {windingRiver()}, {.inlets = {onRiver(inlet)}}).solve();
            QVERIFY(dischargeAt(solved, 700) * (700 - inlet) > 0);
        }
    }

    void aPartialLineIsCarriedToBothEnds() {
        const Polyline middle =
            sampled(30, [](double fraction) { return onRiver(600 + 300 * fraction); });
        const Fitted fitted({reachOf(middle, 25)}, {windingRiver()});
        QCOMPARE(fitted.count("centre-line"), 2);
        const Solved solved = fitted.solve();
        for (const double x : {30.0, 700.0, 1470.0}) {
            CHECK_NEAR(dischargeAt(solved, x), 25, 0.2);
        }
    }

    void aStrayLineIsBroughtBackInside() {
        const Polyline line = sampled(75, [](double fraction) {
            return onRiver(1500 * fraction, 38 * std::exp(-std::pow((fraction - 0.5) * 25, 2)));
        });
        const Fitted fitted({reachOf(line, 25)}, {windingRiver()});
        QCOMPARE(fitted.count("stray-line"), 1);
        CHECK_NEAR(areaOf(fitted.solve().water().at(0)), 1500 * 40, 5);
    }

    void linesThatStopAtALakeAreJoinedThroughIt() {
        const Fitted fitted({reachOf({{-500, 0}, {-204, 0}}, 6), reachOf({{0, 500}, {0, 200}}, 3),
                             reachOf({{200, 0}, {500, 0}})},
                            {{circle({0, 0}, 200)}});
        const Solved solved = fitted.solve();
        QCOMPARE(solved.water().size(), 1U);
        CHECK_NEAR(solved.dischargeThrough({{400, 20}, {400, -20}}), 9, 0.05);
        CHECK_NEAR(solved.dischargeThrough({{100, 200}, {100, -200}}, 2000), 9, 0.05);
    }

    void aPondWithNoInflowIsStill() {
        const Fitted fitted({}, {{circle({0, 0}, 50)}});
        QVERIFY(fitted.reaches.empty());
        const Reading reading = fitted.solve().at({10, 10});
        QVERIFY(reading.depth > 0);
        QCOMPARE(reading.velocity, Point());
    }

    void badPolygonsAreMended() {
        const Fitted fitted({}, {{{{0, 0}, {20, 20}, {20, 0}, {0, 20}}},
                                 {{{50, 0}, {60, 0}, {70, 0}}},
                                 {ringOf({{100, 0}, {130, 30}})},
                                 {ringOf({{130.02, 0}, {160, 30}})}});
        QCOMPARE(fitted.count("invalid-polygon"), 2);
        QCOMPARE(fitted.count("sliver"), 1);
        QCOMPARE(fitted.solve().water().size(), 3U);
    }

    void aClipKeepsTheWaterThatEntersIt() {
        std::vector<Reach> reaches = confluenceReaches();
        reaches[2].discharge.reset();
        std::vector<WaterArea> areas{{1, "", {ringOf({{250, -30}, {600, 30}})}}};
        Problems problems{{"gap", "", {0, 0}}};
        clipNetwork(reaches, areas, ringOf({{300, -100}, {400, 100}}), problems);
        QCOMPARE(reaches.size(), 1U);
        QCOMPARE(reaches[0].discharge, 30.0);
        CHECK_NEAR(lengthOf(reaches[0].points), 100, 1e-9);
        QCOMPARE(areaOf(areas.at(0).polygon), 6000.0);
        QCOMPARE(std::ranges::count(problems, "gap", &Problem::kind), 0);
    }
};

THALWEG_TEST(AreasTest)
#include "areas_test.moc"
