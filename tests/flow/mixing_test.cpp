#include "base/angles.h"
#include "flow/mixing.h"
#include "support/checks.h"
#include "support/networks.h"
#include "support/solved.h"

#include <QTest>

using namespace thalweg;

namespace {

/// A brook of 10 m³/s, whose id is 2, joins a river of 30 from the north. The river then runs east.
Hydraulics brookAndRiver(double metresBelow) {
    return Solved(makeNetwork(numbered({reachOf({{0, 0}, {200, 0}}, 30, 20),
                                        reachOf({{100, 150}, {200, 0}}, 10, 10),
                                        reachOf({{200, 0}, {200 + metresBelow, 0}}, 40, 20)})))
        .hydraulics;
}

/// The cosine series for a step that diffuses between two walls. The tracer starts in the last
/// `part` of the way across, and `spread` is the diffusivity times the time.
double diffusedStep(double across, double part, double spread) {
    double sum = part;
    for (int mode = 1; mode < 200; ++mode) {
        const double number = mode * fullTurn / 2;
        sum += 2 * std::sin(number * part) / number * std::cos(number * (1 - across)) *
               std::exp(-number * number * spread);
    }
    return sum;
}

} // namespace

class MixingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTributaryKeepsToItsBankAndSpreadsAsFischerSays() {
        const Hydraulics hydraulics = brookAndRiver(2000);
        const Mixture mixture(hydraulics, {{2}});
        QVERIFY(mixture.profileAt(1, 100) == nullptr);
        const ReachFlow& flow = hydraulics.flows[2];
        for (const double place : {200.0, 600.0, 2000.0}) {
            const TracerProfile& profile = *mixture.profileAt(3, place);
            CHECK_NEAR(profile.meanBetween(0, 1)[0], 0.25, 1e-4);
            const double spread = 0.06 * flow.depth * place / (flow.width * flow.width);
            for (const double across : {0.1, 0.5, 0.7, 0.9}) {
                CHECK_NEAR(profile.at(across)[0], diffusedStep(across, 0.25, spread), 0.02);
            }
        }
    }

    void twoMarkedWatersAddUpToAll() {
        const Mixture mixture(brookAndRiver(400), {{1}, {2}});
        for (const Tracers& tube : mixture.profileAt(3, 300)->values) {
            CHECK_NEAR(tube[0] + tube[1], 1, 1e-5);
        }
    }
};

THALWEG_TEST(MixingTest)
#include "mixing_test.moc"
