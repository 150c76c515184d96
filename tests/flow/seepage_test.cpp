#include "support/checks.h"
#include "support/networks.h"
#include "support/solved.h"

using namespace thalweg;

namespace {

constexpr std::array eitherSolver{Solver::Harmonic, Solver::Idw};

/// It runs east, 20 m wide, and its discharge changes between x = 200 and x = 600.
RiverNetwork changingRiver(double above, double below, std::vector<WaterArea> areas = {}) {
    return makeNetwork(
        numbered({reachOf({{0, 0}, {200, 0}}, above, 20), reachOf({{200, 0}, {600, 0}}, below, 20),
                  reachOf({{600, 0}, {800, 0}}, below, 20)}),
        std::move(areas));
}

/// Where a float is after some metres, or where it has run aground.
Point driftedFrom(const Solved& solved, Point point, double metres) {
    for (int step = 0; step < metres && solved.isWet(point); ++step) {
        point += unit(solved.at(point + unit(solved.at(point).velocity) / 2).velocity);
    }
    return point;
}

/// The m³/s that cross the banks in either direction, measured a millimetre inside them.
double flowThroughBanks(const Solved& solved) {
    double discharge = 0;
    for (int cell = 0; cell < std::ssize(solved.field.layout().cells); ++cell) {
        const auto outline = solved.field.outline(cell);
        for (const Segment& bank : outline->banks.segments()) {
            const Point inward = leftOf(unit(bank.vector())) * 1e-3;
            discharge +=
                std::abs(solved.dischargeThrough({bank.start + inward, bank.end + inward}, 3));
        }
    }
    return discharge;
}

WaterArea lakeOf(int id, Polygon polygon) {
    return {id, "", std::move(polygon), AreaKind::Lake};
}

} // namespace

class SeepageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFloatStaysOffTheBanksOfARiverThatGainsOrLoses() {
        for (const Solver solver : eitherSolver) {
            for (const double below : {1.0, 4.0, 20.0}) {
                const Solved solved(changingRiver(10, below), {solver});
                for (const double x : {100.0, 300.0, 500.0, 700.0}) {
                    const Segment gauge{{x, 11}, {x, -11}};
                    const double exact = mix(10, below, std::clamp((x - 200) / 400, 0.0, 1.0));
                    CHECK_NEAR(solved.dischargeThrough(gauge) / exact, 1, 0.01);
                }
                for (const double y : {-8.0, -3.0, 6.0}) {
                    const Point end = driftedFrom(solved, {100, y}, 600);
                    CHECK_NEAR(end.x, 700, 1);
                    QCOMPARE_LT(std::abs(end.y), std::abs(y) + 1);
                }
                CHECK_NEAR(flowThroughBanks(solved), 0, 0.01);
            }
        }
    }

    void aSuddenGainComesInThroughTheBanks() {
        const Solved solved(changingRiver(1, 100));
        CHECK_NEAR(solved.dischargeThrough({{400, 11}, {400, -11}}), 50.5, 0.5);
        QCOMPARE_GT(flowThroughBanks(solved), 20);
        QCOMPARE_LT(std::abs(driftedFrom(solved, {100, 9}, 600).y), 9);
    }

    void aLossAmongIslandsAndInALakeCrossesNoShore() {
        const Polygon lake{circle({400, 0}, 120), circle({400, 50}, 15, 24)};
        for (const Solver solver : eitherSolver) {
            const Solved solved(changingRiver(10, 3, {lakeOf(1, lake)}), {solver});
            CHECK_NEAR(flowThroughBanks(solved), 0, 0.01);
            CHECK_NEAR(solved.dischargeThrough({{700, 11}, {700, -11}}), 3, 0.03);
        }
    }

    void aGaugeCountsWhatTheBedHasTaken() {
        const Solved solved(changingRiver(10, 4));
        // The line is oblique, so that it is crossed by the flow to the bed as well.
        const Segment line{{380, 11}, {420, -11}};
        double discharge = 0;
        for (const int cell : solved.field.layout().cellBounds.touching(line.bounds())) {
            discharge += solved.field.flow(cell, {}).dischargeAcross(line);
        }
        CHECK_NEAR(discharge, 7, 0.02);
    }

    void riversBringAllTheirWaterIntoATerminalLake() {
        // One line stops at the shore, and the other goes on to the middle.
        const std::vector<Reach> reaches =
            numbered({reachOf({{-400, 0}, {-99, 0}}, 6, 15), reachOf({{0, 400}, {0, 10}}, 2, 8)});
        for (const Solver solver : eitherSolver) {
            const Solved solved(makeNetwork(reaches, {lakeOf(1, {circle({}, 100)})}), {solver});
            CHECK_NEAR(solved.dischargeThrough({{-105, 30}, {-105, -30}}), 6, 0.03);
            CHECK_NEAR(solved.dischargeThrough({{20, 105}, {-20, 105}}), 2, 0.01);
            CHECK_NEAR(flowThroughBanks(solved), 0, 0.01);
            for (const double y : {-6.0, 0.0, 5.0}) {
                const Point end = driftedFrom(solved, {-200, y}, 400);
                QVERIFY(solved.isWet(end) && norm(end) < 100);
            }
            QCOMPARE_LT(norm(solved.at({70, -50}).velocity), 0.002);
        }
    }

    void aLakeAboveATerminalOnePassesItsWaterOn() {
        const Solved solved(
            makeNetwork({reachOf({{-400, 0}, {100, 0}}, 6, 12)},
                        {lakeOf(1, {circle({-80, 0}, 70)}), lakeOf(2, {circle({80, 0}, 70)})}));
        CHECK_NEAR(solved.dischargeThrough({{0, 20}, {0, -20}}), 6, 0.03);
        CHECK_NEAR(flowThroughBanks(solved), 0, 0.01);
    }

    void aSmallPondOverflowsAtItsFarShore() {
        const Solved solved(
            makeNetwork({reachOf({{-100, 0}, {-19, 0}}, 0.2, 3)}, {lakeOf(1, {circle({}, 20)})}));
        CHECK_NEAR(solved.dischargeThrough({{10, 20}, {10, -20}}), 0.2, 0.002);
        CHECK_NEAR(flowThroughBanks(solved), 0, 0.001);
    }
};

THALWEG_TEST(SeepageTest)
#include "seepage_test.moc"
