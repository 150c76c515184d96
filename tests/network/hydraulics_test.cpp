#include "network/hydraulics.h"
#include "support/checks.h"
#include "support/networks.h"

#include <rapidcheck.h>

using namespace thalweg;

namespace {

std::vector<Reach> forkReaches() {
    return numbered({reachOf({{0, 0}, {200, 0}}, 60, 36), reachOf({{200, 0}, {400, 150}}, {}, 30),
                     reachOf({{200, 0}, {400, -150}}, {}, 15)});
}

/// Reaches of 300 m, one after another, with these discharges.
RiverNetwork chainOf(const std::vector<double>& discharges) {
    std::vector<Reach> reaches;
    for (const double discharge : discharges) {
        const double start = 300.0 * static_cast<double>(reaches.size());
        reaches.push_back(reachOf({{start, 0}, {start + 300, 0}}, discharge));
    }
    return makeNetwork(numbered(reaches));
}

/// What each reach of such a chain passes on, to a thousandth, with a pin on one if it is given.
std::vector<double> solvedChain(const std::vector<double>& discharges, int reach = -1,
                                double pinned = 0) {
    const std::vector<FlowPin> pins(reach < 0 ? 0 : 1,
                                    {PinKind::Discharge, {300.0 * reach + 150, 0}, pinned});
    std::vector<double> solved;
    for (const ReachFlow& flow : solveHydraulics(chainOf(discharges), pins).flows) {
        solved.push_back(std::round(1000 * flow.discharge.out) / 1000);
    }
    return solved;
}

double outOf(const Hydraulics& solved, int reach) {
    return solved.flows[reach].discharge.out;
}

} // namespace

class HydraulicsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void missingSizesFollowMoodyAndTroutman() {
        const ReachFlow flow =
            solveHydraulics(makeNetwork({reachOf({{0, 0}, {900, 0}}, 100)})).flows[0];
        CHECK_NEAR(flow.width, 72, 1e-9);
        CHECK_NEAR(flow.depth, 1.627, 1e-3);
        const Hydraulics fromWidth =
            solveHydraulics(makeNetwork({reachOf({{0, 0}, {900, 0}}, {}, 72)}));
        CHECK_NEAR(outOf(fromWidth, 0), 100, 1e-9);
        QCOMPARE(fromWidth.problems.at(0).kind, "estimated-discharge");
    }

    void anUnknownReachCarriesWhatFlowsIntoIt() {
        std::vector<Reach> reaches = confluenceReaches();
        reaches[2].discharge.reset();
        QCOMPARE(outOf(solveHydraulics(makeNetwork(reaches)), 2), 30.0);
    }

    void anUnknownSourceMakesUpWhatIsMeasuredBelow() {
        std::vector<Reach> reaches = confluenceReaches();
        reaches[0].discharge.reset();
        QCOMPARE(outOf(solveHydraulics(makeNetwork(reaches)), 0), 20.0);
    }

    void aReachGainsTheDifferenceAlongItsLength() {
        std::vector<Reach> reaches = confluenceReaches();
        reaches[2].discharge = 36;
        const Discharge discharge = solveHydraulics(makeNetwork(reaches)).flows[2].discharge;
        QCOMPARE(discharge.in, 30.0);
        QCOMPARE(discharge.out, 36.0);
    }

    void aForkSplitsByConveyance() {
        std::vector<Reach> reaches = forkReaches();
        reaches[1].depth = 2;
        reaches[2].depth = 1;
        const Hydraulics solved = solveHydraulics(makeNetwork(reaches));
        QCOMPARE(outOf(solved, 1) / outOf(solved, 2), 2 * std::pow(2, 5.0 / 3));
        QCOMPARE(outOf(solved, 1) + outOf(solved, 2), 60.0);
    }

    void everythingDownstreamFollowsAPin() {
        const Hydraulics solved = solveHydraulics(makeNetwork(confluenceReaches()),
                                                  {{PinKind::Discharge, {100, 100}, 25}});
        QCOMPARE(outOf(solved, 0), 20.0);
        QCOMPARE(outOf(solved, 1), 25.0);
        QCOMPARE(outOf(solved, 2), 45.0);
    }

    void sourcesFollowAPinBelowThem() {
        const Hydraulics solved =
            solveHydraulics(makeNetwork(confluenceReaches()), {{PinKind::Discharge, {300, 0}, 90}});
        QCOMPARE(outOf(solved, 0), 60.0);
        QCOMPARE(outOf(solved, 1), 30.0);
    }

    void aPinOnOneBranchLeavesTheRestToTheOther() {
        for (const FlowPin& pin : {FlowPin{PinKind::Share, {300, -75}, 0.75},
                                   FlowPin{PinKind::Discharge, {300, -75}, 45}}) {
            const Hydraulics solved = solveHydraulics(makeNetwork(forkReaches()), {pin});
            QCOMPARE(outOf(solved, 2), 45.0);
            QCOMPARE(outOf(solved, 1), 15.0);
        }
    }

    void aRiverFlowsOnThroughASideChannelsValues() {
        using Flows = std::vector<double>;
        QCOMPARE(solvedChain({16, 0.0002, 0.04, 15.6}), (Flows{16, 16, 16, 15.6}));
        QCOMPARE(solvedChain({16, 3, 3.1, 17}), (Flows{16, 16, 16, 17}));
        QCOMPARE(solvedChain({16, 0.0002, 0.04}), (Flows{16, 16, 16}));
        QVERIFY(solveHydraulics(chainOf({16, 3, 17})).problems.at(0).repaired);
        QVERIFY(!solveHydraulics(chainOf({16, 0.04})).problems.at(0).repaired);
    }

    void aDeepDipIsPassedOverHoweverMuchComesBack() {
        using Flows = std::vector<double>;
        QCOMPARE(solvedChain({16, 1, 1, 60}), (Flows{16, 16, 16, 60}));
        QCOMPARE(solvedChain({16, 1, 1, 9}), (Flows{16, 16, 16, 9}));
        const RiverNetwork joined = makeNetwork(
            numbered({reachOf({{0, 0}, {300, 0}}, 16), reachOf({{300, 0}, {600, 0}}, 1),
                      reachOf({{600, 900}, {600, 0}}, 200), reachOf({{600, 0}, {1500, 0}}, 216)}));
        CHECK_NEAR(solveHydraulics(joined).flows[1].discharge.out, 16, 0.1);
    }

    void oneReachThatIsGivenTooMuchDoesNotFloodTheRest() {
        QCOMPARE(solvedChain({2, 200, 2, 2}).back(), 2);
    }

    void aRiverThatReallyDwindlesIsBelievedAndListed() {
        const std::vector<double> desert{10, 4, 1.5, 0.2};
        QCOMPARE(solvedChain(desert), desert);
        QVERIFY(!solveHydraulics(chainOf(desert)).problems.at(0).repaired);
    }

    void aPinTakesThePlaceOfTheImbalanceThatItCovers() {
        using Flows = std::vector<double>;
        QCOMPARE(solvedChain({10, 4, 4}, 1, 10), (Flows{10, 10, 10}));
        QCOMPARE(solvedChain({10, 4, 4}, 2, 10), (Flows{10, 10, 10}));
        QCOMPARE(solvedChain({10, 4, 4}, 2, 7), (Flows{10, 7, 7}));
        QCOMPARE(solvedChain({4, 4, 10}, 0, 10), (Flows{10, 10, 10}));
        QCOMPARE(solvedChain({30, 36, 36}, 1, 36), (Flows{30, 36, 36}));
        for (const int reach : {1, 2}) {
            QCOMPARE(solvedChain({16, 0.0002, 0.04, 16.5}, reach, 16), (Flows{16, 16, 16, 16.5}));
        }
    }

    void aStrayPinIsALocatedProblem() {
        for (const FlowPin& pin :
             {FlowPin{PinKind::Discharge, {900, 900}, 5}, FlowPin{PinKind::Share, {50, 0}, 0.5}}) {
            const Hydraulics solved = solveHydraulics(makeNetwork(forkReaches()), {pin});
            QCOMPARE(solved.problems.back().kind, "stray-annotation");
            QCOMPARE(solved.problems.back().location, pin.position);
            QCOMPARE(outOf(solved, 0), 60.0);
        }
    }

    void pinsThatCannotAllHoldAreReported() {
        const Hydraulics solved =
            solveHydraulics(makeNetwork(forkReaches()),
                            {{PinKind::Share, {300, 75}, 0.9}, {PinKind::Share, {300, -75}, 0.9}});
        QCOMPARE(std::ranges::count(solved.problems, "conflicting-annotation", &Problem::kind), 2);
    }

    void aCircleIsRefused() {
        const auto ring =
            makeNetwork({reachOf({{0, 0}, {9, 0}}), reachOf({{9, 0}, {5, 5}, {0, 0}})});
        CHECK_CONTAINS(errorOf([&] { solveHydraulics(ring); }), "circle");
    }

    void everyJunctionBalancesAndEveryGivenValueHolds() {
        QVERIFY(rc::check([](unsigned seed, unsigned forgotten) {
            RiverNetwork network = randomNetwork(seed);
            for (auto& reach : network.reaches) {
                Reach changed = *reach;
                changed.discharge =
                    (forgotten >> reach->id & 1U) != 0 ? std::nullopt : reach->discharge;
                reach = std::make_shared<Reach>(changed);
            }
            const Hydraulics solved = solveHydraulics(network);
            for (const Junction& junction : solved.graph.junctions) {
                double surplus = 0;
                for (const int reach : junction.inflows) {
                    surplus += outOf(solved, reach);
                    RC_ASSERT(outOf(solved, reach) > 0);
                    RC_ASSERT(outOf(solved, reach) ==
                              network.reaches[reach]->discharge.value_or(outOf(solved, reach)));
                }
                for (const int reach : junction.outflows) {
                    surplus -= solved.flows[reach].discharge.in;
                }
                RC_ASSERT(junction.degree() == 1 || std::abs(surplus) < 1e-9);
            }
        }));
    }
};

THALWEG_TEST(HydraulicsTest)
#include "hydraulics_test.moc"
