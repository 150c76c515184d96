#include "geometry/polyline.h"
#include "support/checks.h"
#include "support/networks.h"
#include "support/solved.h"

#include <rapidcheck.h>

using namespace thalweg;

namespace {

constexpr std::array solvers{Solver::Harmonic, Solver::Idw};

/// Checks every plain cross-section against the reach graph. Returns how many there were.
int checkSections(const Solved& solved) {
    int checked = 0;
    for (const Course& course : solved.field.layout().courses) {
        for (int index = 2; index < course.last(); index += 5) {
            const Station& station = course.stations[index];
            if (station.crowded || station.area >= 0) {
                continue;
            }
            // Off the station, so as not to run along the mesh's own edges.
            const Point shift = course.interval(index).vector() * 0.1;
            const Point beyond = station.leftward * (0.02 * station.width);
            const Segment line{station.left() + beyond + shift, station.right() - beyond + shift};
            if (!solved.isWet(line.start) && !solved.isWet(line.end)) {
                const Discharge ends = solved.hydraulics.flows[station.reach].discharge;
                const double found = solved.dischargeThrough(line, 120);
                RC_ASSERT(found > 0.99 * std::min(ends.in, ends.out));
                RC_ASSERT(found < 1.01 * std::max(ends.in, ends.out));
                ++checked;
            }
        }
    }
    return checked;
}

/// The m³/s in each metre that the bed gives to the reaches at a junction, and takes from them.
double seepageRateAt(const Solved& solved, const Junction& junction) {
    double rate = 0;
    for (const auto& reaches : {junction.inflows, junction.outflows}) {
        for (const int reach : reaches) {
            const auto [in, out] = solved.hydraulics.flows[reach].discharge;
            rate += std::abs(out - in) / lengthOf(solved.hydraulics.network.reaches[reach]->points);
        }
    }
    return rate;
}

/// A square in the middle of a junction gains or loses nothing but seepage.
void checkSquareAround(const Solved& solved, const Station& host) {
    const double halfSide = host.width / 4;
    const double seepage =
        2 * halfSide * seepageRateAt(solved, solved.hydraulics.graph.below(host.reach));
    double net = 0;
    double gross = 0;
    for (const Segment& side : edgesOf({ringOf(boxAround(host.centre, halfSide))})) {
        net += solved.dischargeThrough(side, 100);
        gross += std::abs(solved.dischargeThrough(side, 100));
    }
    RC_ASSERT(std::abs(net) < 0.002 * gross + seepage);
}

std::vector<Reach> islandReaches(double length) {
    return numbered({reachOf({{-200, 0}, {0, 0}}, 30, 20),
                     reachOf({{0, 0}, {length / 2, 45}, {length, 0}}, {}, 16),
                     reachOf({{0, 0}, {length / 2, -45}, {length, 0}}, {}, 16),
                     reachOf({{length, 0}, {length + 200, 0}}, {}, 20)});
}

} // namespace

class ConservationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void randomNetworksCarryTheirDischargeAndLoseNone() {
        QVERIFY(rc::check([](unsigned seed) {
            for (const Solver solver : solvers) {
                const Solved solved(randomNetwork(seed), {solver});
                RC_ASSERT(checkSections(solved) > 40);
                for (const Course& course : solved.field.layout().courses) {
                    if (course.joins) {
                        const Station& host = solved.field.layout().station(course.joins->course,
                                                                            course.joins->station);
                        checkSquareAround(solved, host);
                    }
                }
            }
        }));
    }

    void seepageAddsUpEvenly() {
        for (const Solver solver : solvers) {
            const Solved solved(makeNetwork({reachOf({{0, 0}, {200, 0}}, 10, 16),
                                             reachOf({{200, 0}, {1200, 0}}, 20, 16)}),
                                {solver});
            for (const double x : {100.0, 450.0, 700.0, 950.0}) {
                CHECK_NEAR(solved.dischargeThrough({{x, 9}, {x, -9}}), std::max(10.0, 8 + x / 100),
                           0.05);
            }
        }
    }

    void pinnedSharesDivideTheFlowRoundAnIslandOfAnyLength() {
        for (const Solver solver : solvers) {
            for (const double length : {70.0, 150.0, 900.0}) {
                const Solved solved(makeNetwork(islandReaches(length)), {solver}, CrossSection(),
                                    {{PinKind::Share, {length / 2, 45}, 0.8}});
                CHECK_NEAR(solved.dischargeThrough({{length / 2, 70}, {length / 2, 0}}, 1400), 24,
                           0.1);
                CHECK_NEAR(solved.dischargeThrough({{length / 2, 0}, {length / 2, -70}}, 1400), 6,
                           0.1);
            }
        }
    }

    void anIslandInMidstreamSplitsTheFlowEvenly() {
        const Polygon water{ringOf({{0, -30}, {400, 30}}), circle({200, 0}, 10)};
        for (const Solver solver : solvers) {
            const Solved solved(
                makeNetwork({reachOf({{0, 20}, {400, 20}}, 50, 60)}, {{1, "", water}}), {solver});
            CHECK_NEAR(solved.dischargeThrough({{200, 31}, {200, 0}}), 25, 0.5);
        }
    }

    void aSpringOnAnIslandReachesTheOutlet() {
        const Polygon lake{circle({0, 0}, 300), circle({0, 0}, 150)};
        const std::vector<Reach> reaches{reachOf({{-100, 0}, {500, 0}}, 4, 8)};
        for (const Solver solver : solvers) {
            const Solved solved(makeNetwork(reaches, {{1, "", lake}}), {solver});
            const Ring round = circle({0, 0}, 220, 60);
            double outward = 0;
            for (const Segment& edge : edgesOf({round})) {
                outward -= solved.dischargeThrough(edge, 20);
            }
            CHECK_NEAR(outward, 4, 0.02);
            QVERIFY(norm(solved.at({-220, 0}).velocity) < 0.01);
        }
    }

    void aRiverThatRisesInALakeIsFedByItsShore() {
        for (const Solver solver : solvers) {
            const Solved solved(
                makeNetwork({reachOf({{0, 0}, {500, 0}}, 4, 8)}, {{1, "", {circle({0, 0}, 150)}}}),
                {solver});
            CHECK_NEAR(solved.dischargeThrough({{300, 5}, {300, -5}}), 4, 0.02);
            QVERIFY(norm(solved.at({-149, 0}).velocity) < 0.1);
            CHECK_NEAR(solved.at({165, 0.1}).velocity.x, 1.2, 0.5);
        }
    }
};

THALWEG_TEST(ConservationTest)
#include "conservation_test.moc"
