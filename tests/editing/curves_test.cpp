#include "support/checks.h"
#include "support/networks.h"

#include "base/angles.h"
#include "base/random.h"
#include "editing/curves.h"
#include "editing/hand_edit.h"
#include "geometry/polyline.h"

using namespace thalweg;

class CurvesTest : public QObject {
    Q_OBJECT

    const Polyline clicks_{{0, 0},     {90, 40},   {170, -10}, {260, 30},
                           {330, 120}, {450, 110}, {520, 20}};
    const RiverNetwork drawn_ = edited({}, DrawReach{.points = clicks_, .isSmooth = true});

    static const Reach& first(const RiverNetwork& network) { return *network.reaches.front(); }

    /// The farthest that one line strays from another.
    static double strayOf(const Polyline& line, const Polyline& other) {
        double farthest = 0;
        for (const Point point : densified(line, 1)) {
            farthest = std::max(farthest, distanceToLine(other, point));
        }
        return farthest;
    }

    static double sharpestTurnOf(const Polyline& line) {
        double sharpest = 0;
        for (std::size_t index = 2; index < line.size(); ++index) {
            sharpest = std::max(sharpest, std::abs(turnAngle(line[index - 1] - line[index - 2],
                                                             line[index] - line[index - 1])));
        }
        return sharpest / radiansPerDegree;
    }

private Q_SLOTS:
    void aDrawnRiverKeepsItsClicksAndIsSmooth() {
        QVERIFY(controlPointsOf(first(drawn_)) == clicks_);
        QVERIFY(areOnLine(first(drawn_).knots, first(drawn_).points));
        QCOMPARE_LT(sharpestTurnOf(first(drawn_).points), 8);
    }

    void knotsOnACircleGiveThatCircle() {
        const Polyline line = lineThrough(
            knotsAt(sampled(12, [](double share) { return directionAt(5 * share) * 100; })));
        for (const Point point : MeasuredLine(line).between(90, 410)) {
            CHECK_NEAR(norm(point), 100, 0.2);
        }
    }

    void movingAKnotLeavesTheOthers() {
        const RiverNetwork moved =
            edited(drawn_, MovePoints{{anchorNear(first(drawn_), clicks_[3])}, {5, -40}, 200});
        Polyline expected = clicks_;
        expected[3] += {5, -40};
        QVERIFY(controlPointsOf(first(moved)) == expected);
        QVERIFY(std::ranges::none_of(first(moved).knots,
                                     [](const Knot& knot) { return knot.handles.has_value(); }));
    }

    void pointsAreInsertedAndDeletedAsKnots() {
        const Anchor between = anchorAt(first(drawn_), 150);
        const RiverNetwork more = edited(drawn_, InsertPoint{between});
        QCOMPARE(first(more).knots.size(), clicks_.size() + 1);
        QVERIFY(first(edited(more, DeletePoints{{anchorNear(first(more), between.point)}})) ==
                first(drawn_));
    }

    void aTangentSetsTheDirectionThroughItsKnot() {
        const RiverNetwork turned =
            edited(drawn_,
                   SetTangent{.at = anchorNear(first(drawn_), clicks_[1]), .ahead = Point{30, 15}});
        const MeasuredLine line(first(turned).points);
        const double along = line.alongNearest(clicks_[1]);
        CHECK_NEAR(turnAngle({2, 1}, line.pointAt(along + 0.1) - line.pointAt(along - 0.1)), 0,
                   0.04);
        QVERIFY(first(edited(turned, SetTangent{anchorNear(first(turned), clicks_[1])})) ==
                first(drawn_));
    }

    void aSplitLeavesTheRiverAndItsCurveWhereTheyWere() {
        for (int along = 7; along < 600; along += 23) {
            const RiverNetwork split = edited(drawn_, SplitReach{anchorAt(first(drawn_), along)});
            std::size_t knotCount = 0;
            for (const auto& half : split.reaches) {
                QCOMPARE_LT(strayOf(half->points, first(drawn_).points), 1e-6);
                QCOMPARE_LT(strayOf(lineThrough(half->knots), half->points), 1.0);
                knotCount += half->knots.size();
            }
            QCOMPARE_LE(knotCount, clicks_.size() + 3);
        }
    }

    void aReversedCurveIsTheSameLine() {
        const RiverNetwork bent = edited(
            drawn_, SetTangent{anchorNear(first(drawn_), clicks_[2]), Point{-10, 0}, Point{50, 0}});
        const RiverNetwork reversed = edited(bent, ReverseReaches{{anchorOf(first(bent))}});
        QCOMPARE(first(reversed).knots.size(), clicks_.size());
        QCOMPARE_LT(strayOf(lineThrough(first(reversed).knots), first(bent).points), 1e-6);
    }

    void aDigitisedLineBecomesAFewKnotsWithinItsTolerance() {
        Random random(4);
        const Polyline line = sampled(600, [&](double share) {
            return Point{1200 * share,
                         80 * std::sin(3 * fullTurn * share) + random.between(-0.5, 0.5)};
        });
        const RiverNetwork network = makeNetwork(numbered({reachOf(line, 5, 10)}));
        const RiverNetwork simple = edited(network, SimplifyReaches{{anchorOf(first(network))}, 3});
        QCOMPARE_LT(first(simple).knots.size(), 20U);
        QCOMPARE_LE(strayOf(line, first(simple).points), 3);
        QCOMPARE_LT(sharpestTurnOf(first(simple).points), 12);
        QVERIFY(first(simple).points.front() == line.front() &&
                first(simple).points.back() == line.back());
    }

    /// The branch comes in on the inside of a bend, round which the junction then slides.
    void aJunctionSlidesRoundABendOfItsRiver() {
        const auto riverAt = [](double share) {
            return Point{600 * share, 45 * std::sin(4 * fullTurn * share)};
        };
        const Polyline river = sampled(240, riverAt);
        for (const double side : {1.0, -1.0}) {
            const RiverNetwork network = makeNetwork(
                numbered({reachOf({river.begin(), river.begin() + 76}, 9, 8),
                          reachOf({river.begin() + 75, river.end()}, 12, 8),
                          reachOf({river[75] + Point{0, side * 400}, river[75]}, 3, 4)}));
            for (int vertex = 80; vertex < 150; vertex += 5) {
                const RiverNetwork slid = edited(
                    network, SlideJunction{anchorOf(first(network)), anchorOf(*network.reaches[1]),
                                           river[vertex],
                                           std::max(60.0, 2 * distance(river[75], river[vertex]))});
                CHECK_NEAR(distance(slid.reaches[2]->points.back(), river[vertex]), 0, 0.02);
                QVERIFY(slid.reaches[2]->points.front() == network.reaches[2]->points.front());
            }
        }
    }
};

THALWEG_TEST(CurvesTest)
#include "curves_test.moc"
