#include "banks/centre_lines.h"
#include "support/checks.h"
#include "support/networks.h"
#include "support/solved.h"

#include <numbers>
#include <set>

using namespace thalweg;

namespace {

double sharpestPointOfLand(const Solved& solved) {
    double sharpest = 0;
    for (const Polygon& polygon : solved.water()) {
        for (int vertex = 0; vertex < std::ssize(polygon.front()); ++vertex) {
            sharpest = std::max(sharpest, -turnAt(polygon.front(), vertex));
        }
    }
    return sharpest;
}

} // namespace

class BanksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aStraightReachIsARectangle() {
        const auto water = Solved(makeNetwork({reachOf({{0, 0}, {1200, 900}}, 30, 20)})).water();
        QCOMPARE(water.size(), 1U);
        CHECK_NEAR(areaOf(water[0]), 1500 * 20, 0.1);
    }

    void aConfluenceIsRoundedUnlessThatIsTurnedOff() {
        const RiverNetwork network = makeNetwork(confluenceReaches());
        QVERIFY(sharpestPointOfLand(Solved(network)) < 0.2);
        CHECK_NEAR(sharpestPointOfLand(Solved(network, {}, CrossSection(), {}, {.rounding = 0})),
                   0.75 * std::numbers::pi, 0.1);
    }

    void widthEasesFromReachToReach() {
        const Solved solved(makeNetwork(
            {reachOf({{0, 0}, {300, 0}}, 9, 10), reachOf({{300, 0}, {600, 0}}, 9, 30)}));
        QVERIFY(sharpestPointOfLand(solved) < 0.1);
        QVERIFY(solved.isWet({100, 4.9}) && !solved.isWet({100, 5.1}));
        QVERIFY(solved.isWet({500, 14.9}) && !solved.isWet({500, 15.1}));
    }

    void aShortPoolReachesItsOwnWidth() {
        const Solved solved(
            makeNetwork({reachOf({{0, 0}, {200, 0}}, 2, 3), reachOf({{200, 0}, {300, 0}}, 2, 80),
                         reachOf({{300, 0}, {500, 0}}, 2, 3)}));
        QVERIFY(solved.isWet({250, 39}));
        QVERIFY(!solved.isWet({120, 1.6}));
    }

    void aMeanderKeepsATenthOfItsWidthAtTheNeck() {
        // The two passes are 14 m apart at x = 0, and the river is 20 m wide.
        Polyline line = sampled(40, [](double fraction) {
            return Point{-200 + 300 * fraction, 7 + std::pow(-200 + 300 * fraction, 2) / 250};
        });
        const Polyline out = line;
        line.insert(line.end(), {{150, 60}, {190, 35}, {200, 0}, {190, -35}, {150, -60}});
        std::transform(out.rbegin(), out.rend(), std::back_inserter(line),
                       [](Point point) { return Point{point.x, -point.y}; });
        const Solved solved(makeNetwork({reachOf(line, 20, 20)}));
        QCOMPARE(solved.water().at(0).size(), 1U);
        QVERIFY(!solved.isWet({0, 0.95}) && !solved.isWet({0, -0.95}));
        QVERIFY(solved.isWet({0, 1.5}) && solved.isWet({0, -1.5}));
        CHECK_NEAR(solved.dischargeThrough({{230, 0}, {170, 0}}), 20, 0.1);
    }

    void aDitchBesideALakeDoesNotLeakIntoIt() {
        const Solved solved(
            makeNetwork({reachOf({{-200, 52}, {200, 52}}, 2, 8)}, {{1, "", {circle({0, 0}, 50)}}}));
        QCOMPARE(solved.water().size(), 2U);
        QCOMPARE(solved.at({0, 0}).velocity, Point());
    }

    void mappedBanksReplaceTheLinesOwn() {
        const Polygon mapped{ringOf({{0, -10}, {2000, 10}}), circle({1000, 5}, 2)};
        const Solved solved(
            makeNetwork({reachOf({{0, -2}, {2000, -2}}, 50, 60)}, {{1, "", mapped}}));
        const auto water = solved.water();
        QCOMPARE(water.size(), 1U);
        QCOMPARE(water[0].size(), 2U);
        CHECK_NEAR(areaOf(water[0]), areaOf(mapped), 0.01);
        const Solved plain(
            makeNetwork({reachOf({{0, -2}, {2000, -2}}, 50, 60)}, {{1, "", {mapped[0]}}}));
        CHECK_NEAR(centreLines(plain.hydraulics, plain.field.layout())[0].width, 20, 1e-3);
        QVERIFY(solved.field.layout().cells.size() > 5);
        for (const double x : {3.0, 333.0, 1000.0, 1500.0, 1997.0}) {
            CHECK_NEAR(solved.dischargeThrough({{x, 11}, {x, -11}}), 50, 0.3);
        }
    }

    void aCulvertCarriesFlowButIsNotDrawn() {
        std::vector<Reach> reaches{reachOf({{0, 0}, {100, 0}}, 5, 6), reachOf({{100, 0}, {104, 0}}),
                                   reachOf({{104, 0}, {200, 0}}, {}, 6)};
        reaches[1].culvert = true;
        const Solved solved(makeNetwork(reaches));
        QVERIFY(!solved.isWet({102, 0}));
        QVERIFY(solved.isWet({99, 2.9}));
        CHECK_NEAR(solved.dischargeThrough({{105, 4}, {105, -4}}), 5, 0.03);
    }

    void anEditChangesOnlyTheCellsNearIt() {
        Polyline line = sampled(600, [](double fraction) {
            return Point{9000 * fraction, 40 * std::sin(200 * fraction)};
        });
        const BankLayout before = layOutBanks(solveHydraulics(makeNetwork({reachOf(line, 5, 10)})));
        line[100].y += 9;
        std::set<Key> keys;
        for (const Cell& cell :
             layOutBanks(solveHydraulics(makeNetwork({reachOf(line, 5, 10)}))).cells) {
            keys.insert(cell.key);
        }
        QVERIFY(before.cells.size() > 40);
        for (const Cell& cell : before.cells) {
            QVERIFY(keys.contains(cell.key) || cell.bounds.grown(400).contains(line[100]));
            QVERIFY(!keys.contains(cell.key) || !cell.bounds.contains(line[100]));
        }
    }
};

THALWEG_TEST(BanksTest)
#include "banks_test.moc"
