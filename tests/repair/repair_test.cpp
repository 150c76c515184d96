#include "base/hash.h"
#include "geometry/segment_index.h"
#include "network/reach_graph.h"
#include "repair/direction.h"
#include "repair/noding.h"
#include "support/checks.h"
#include "support/networks.h"

#include <rapidcheck.h>

using namespace thalweg;

namespace {

struct Repaired {
    explicit Repaired(std::vector<Reach> lines, const DirectionSettings& direction = {})
        : reaches(numbered(std::move(lines))) {
        nodeLines(reaches, {.drawnDownstream = direction.drawnDownstream}, problems);
        directReaches(reaches, direction, problems);
        graph = connect(reaches);
    }

    auto confluences() const {
        return std::ranges::count_if(graph.junctions, &Junction::isConfluence);
    }
    auto count(const std::string& kind) const {
        return std::ranges::count(problems, kind, &Problem::kind);
    }

    std::vector<Point> outlets() const {
        std::vector<Point> found;
        for (const Junction& junction : graph.junctions) {
            if (junction.isOutlet()) {
                found.push_back(junction.position);
            }
        }
        return found;
    }

    std::vector<Reach> reaches;
    Problems problems;
    ReachGraph graph;
};

std::vector<Reach> mainAndTributary(Point tributaryEnd) {
    return {reachOf({{0, 0}, {400, 0}}), reachOf({{100, 200}, tributaryEnd})};
}

} // namespace

class RepairTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTributaryThatMissesStillJoins() {
        for (const auto& [end, kind] : {std::pair(Point{200, 0}, "split"),
                                        {Point{200, 7}, "gap"},
                                        {Point{202, -4}, "overshoot"}}) {
            const Repaired repaired(mainAndTributary(end));
            QCOMPARE(repaired.reaches.size(), 3U);
            QCOMPARE(repaired.confluences(), 1);
            QCOMPARE(repaired.outlets(), (std::vector<Point>{{400, 0}}));
            QCOMPARE(repaired.count(kind), 1);
            CHECK_NEAR(distance(repaired.problems.front().location, {200, 0}), 0, 0.5);
        }
    }

    void aLineThatRunsThroughAJunctionIsTrimmedThere() {
        std::vector<Reach> reaches = confluenceReaches();
        reaches[1].points.push_back({203, -3});
        QCOMPARE(Repaired(reaches).reaches, confluenceReaches());
    }

    void mouthsSideBySideAreNotJoined() {
        const Repaired repaired(
            {reachOf({{0, 0}, {400, 0}}), reachOf({{0, 90}, {300, 9}, {400, 9}})});
        QCOMPARE(repaired.outlets(), (std::vector<Point>{{400, 0}, {400, 9}}));
    }

    void twoArmsThatMeetAtTheEdgeOfTheMapBothFlowThere() {
        const Repaired repaired({reachOf({{0, 0}, {400, 0}}), reachOf({{0, 150}, {400, 0}})});
        QCOMPARE(repaired.outlets(), (std::vector<Point>{{400, 0}}));
    }

    void aNearCopyAndASpikeAreTakenOut() {
        const Repaired repaired(
            {reachOf({{0, 0}, {200, 0}, {150, 0}, {350, 0}}), reachOf({{0, 0.4}, {350, 0.4}})});
        QCOMPARE(repaired.reaches.size(), 1U);
        QCOMPARE(repaired.reaches[0].points, (Polyline{{0, 0}, {150, 0}, {350, 0}}));
    }

    void aWideGapIsLeftOpen() {
        QCOMPARE(Repaired(mainAndTributary({200, 40})).outlets().size(), 2U);
    }

    void aSourceBesideARiverIsNoFork() {
        const Repaired repaired({reachOf({{0, 0}, {400, 0}}), reachOf({{200, 6}, {300, 200}})},
                                {.drawnDownstream = true});
        QCOMPARE(repaired.reaches.size(), 2U);
    }

    void copiesAreDroppedWhicheverWayTheyAreDrawn() {
        const Repaired repaired({reachOf({{0, 0}, {100, 0}}),
                                 reachOf({{100, 0}, {50, 0.01}, {0, 0}}, 7),
                                 reachOf({{20, 0}, {60, 0}})});
        QCOMPARE(repaired.reaches.size(), 1U);
        QCOMPARE(repaired.reaches.back().points, (Polyline{{0, 0}, {100, 0}}));
        QCOMPARE(repaired.reaches.back().discharge, 7.0);
    }

    void linesThatCrossAreADoubt() {
        const Repaired repaired(mainAndTributary({300, -200}));
        QCOMPARE(repaired.count("crossing"), 1);
        QVERIFY(!repaired.problems.front().repaired);
    }

    void dischargeShowsThatATributaryIsBackwards() {
        std::vector<Reach> reaches = confluenceReaches();
        std::ranges::reverse(reaches[1].points);
        const Repaired repaired(reaches);
        QCOMPARE(repaired.reaches, confluenceReaches());
        QCOMPARE(repaired.count("reversed"), 1);
    }

    void aForkAsDrawnStaysAFork() {
        const std::vector<Reach> fork{reachOf({{0, 0}, {200, 0}}), reachOf({{200, 0}, {400, 90}}),
                                      reachOf({{200, 0}, {400, -90}})};
        QCOMPARE(Repaired(fork).outlets().size(), 2U);
        QCOMPARE(Repaired(fork, {.outlets = {{0, 0}}}).outlets().size(), 1U);
    }

    void aTreeDrawnUpstreamIsKnownByItsShape() {
        std::vector<Reach> reaches = largeNetwork(60);
        const Point outlet = reaches.front().points.back();
        for (Reach& reach : reaches) {
            std::ranges::reverse(reach.points);
        }
        const Repaired repaired(reaches);
        QVERIFY(std::ranges::count_if(repaired.graph.junctions, &Junction::isFork) == 0);
        QCOMPARE(repaired.outlets().size(), 1U);
        QVERIFY(distance(repaired.outlets().front(), outlet) < 2000);
    }

    void aCoarseDemDirectsWholeRiversHoweverTheyAreDrawn() {
        QVERIFY(rc::check([](unsigned seed, unsigned flipped) {
            std::vector<Reach> right;
            for (const auto& reach : randomNetwork(seed).reaches) {
                right.push_back(reachOf(reach->points));
            }
            std::vector<Reach> drawn = right;
            for (std::size_t index = 0; index < drawn.size(); ++index) {
                if (((flipped * 2654435761U) >> index & 1U) != 0) {
                    std::ranges::reverse(drawn[index].points);
                }
            }
            // A valley that falls eastwards along the main stem, whose reaches all run east.
            std::vector<Segment> stem;
            for (const Reach& reach : right) {
                if (const Segment chord{reach.points.front(), reach.points.back()};
                    chord.vector().x > 400) {
                    stem.push_back(chord);
                }
            }
            const SegmentIndex valley(stem);
            const auto wholeMetres = [&](Point point) {
                const double noise = 0.6 * std::sin(point.x / 7);
                return std::round(0.02 * valley.nearest(point).distance - 0.008 * point.x + noise);
            };
            RC_ASSERT(Repaired(drawn, {.heightAt = wholeMetres}).reaches == numbered(right));
        }));
    }

    void aTangleOfCirclesTurnsNoReachTwiceAndNoneOffThem() {
        QVERIFY(rc::check([](unsigned seed) {
            constexpr int side = 6;
            std::vector<Reach> ditches{reachOf({{0, 0}, {-300, 0}}),
                                       reachOf({{-300, 0}, {-600, 0}})};
            for (int ditch = 0; ditch < 2 * side * side; ++ditch) {
                const int row = ditch / 2 / side;
                const Point corner{100.0 * (ditch / 2 % side), 100.0 * row};
                Polyline points{corner, corner + (ditch % 2 == 0 ? Point{100, 0} : Point{0, 100})};
                if (hashOf(seed, ditch) % 2 == 0) {
                    std::ranges::reverse(points);
                }
                ditches.push_back(reachOf(points));
            }
            const Repaired repaired(ditches, {Direction::AsDrawn});
            RC_ASSERT(downstreamOrder(repaired.graph).size() == repaired.graph.junctions.size());
            RC_ASSERT(repaired.reaches[0].points == ditches[0].points);
            RC_ASSERT(repaired.reaches[1].points == ditches[1].points);
            const auto turned = std::ranges::count_if(repaired.reaches, [&](const Reach& reach) {
                return reach.points != ditches[reach.id - 1].points;
            });
            RC_ASSERT(repaired.count("cycle") == turned);
        }));
    }

    void aCircleBecomesTwoArms() {
        const Repaired repaired(
            {reachOf({{0, 0}, {100, 0}}), reachOf({{100, 0}, {150, 60}, {200, 0}}),
             reachOf({{200, 0}, {150, -30}, {100, 0}}), reachOf({{200, 0}, {300, 0}})},
            {Direction::AsDrawn});
        QCOMPARE(repaired.count("cycle"), 1);
        QCOMPARE(repaired.reaches[2].points.front(), (Point{100, 0}));
        QCOMPARE(downstreamOrder(repaired.graph).size(), repaired.graph.junctions.size());
    }
};

THALWEG_TEST(RepairTest)
#include "repair_test.moc"
