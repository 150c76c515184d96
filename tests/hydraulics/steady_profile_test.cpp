#include "hydraulics/steady_profile.h"
#include "support/checks.h"
#include "support/exact_channels.h"

using namespace thalweg;

namespace {

constexpr double flumeMetres = 3;

std::vector<ChannelSection> sectionsOfChannel(const ExactChannel& channel, int steps) {
    std::vector<ChannelSection> sections(steps + 1);
    for (int step = 0; step <= steps; ++step) {
        const double x = channel.length * step / steps;
        sections[step] = {
            x, flumeMetres * channel.flux, channel.bed(x), flumeMetres, {channel.roughness}};
    }
    return sections;
}

std::vector<SectionFlow> profileOfChannel(const ExactChannel& channel, int steps) {
    return steadyProfile(sectionsOfChannel(channel, steps), channel.depth(0),
                         channel.depth(channel.length));
}

double greatestDepthError(const ExactChannel& channel, int steps) {
    const std::vector<SectionFlow> flows = profileOfChannel(channel, steps);
    double greatest = 0;
    for (int step = 0; step <= steps; ++step) {
        greatest = std::max(
            greatest, std::abs(flows[step].depth - channel.depth(channel.length * step / steps)));
    }
    return greatest;
}

ExactChannel uniformChannel(double slope) {
    return {500, 0.8, 0.03, [slope](double x) { return -slope * x; },
            [slope](double) {
                return exactNormalDepth(0.8, 0.03, slope);
            }};
}

} // namespace

class SteadyProfileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void uniformFlowHasItsNormalDepth() {
        for (const double slope : {1e-4, 0.002, 0.05}) {
            CHECK_NEAR(greatestDepthError(uniformChannel(slope), 20), 0, 1e-6);
            CHECK_NEAR(normalDepth({0.03}, 0.8, slope), exactNormalDepth(0.8, 0.03, slope), 1e-6);
        }
    }

    void aBackwaterCurveIsExact() {
        CHECK_NEAR(greatestDepthError(exactBackwater(2000, 1, 0.03, 0.001, 2.5), 50), 0, 5e-4);
    }

    void aMacDonaldChannelConvergesAtSecondOrder() {
        const ExactChannel channel = exactMacDonaldChannel(1000, 2, 0.033, [](double x) {
            return 1 + 0.4 * std::exp(-16 * std::pow(x / 1000 - 0.5, 2));
        });
        QCOMPARE_LT(greatestDepthError(channel, 200), 1e-4);
        QCOMPARE_GT(greatestDepthError(channel, 50) / greatestDepthError(channel, 100), 3.5);
    }

    void theHeadOverABroadWeirIsOneAndAHalfCriticalDepths() {
        const ExactChannel weir{30, 0.7, 0, [](double x) { return x > 12 && x < 18 ? 1.8 : 0; },
                                [](double) {
                                    return 0.9;
                                }};
        const std::vector<SectionFlow> flows = profileOfChannel(weir, 60);
        const double head = sectionsOfChannel(weir, 60).front().headAt(flows.front().depth) - 1.8;
        CHECK_NEAR(head, 1.5 * exactCriticalDepth(0.7), 1e-6);
    }

    void theJumpBehindABumpStandsWhereItShould() {
        constexpr int steps = 500;
        const ExactChannel bump = exactBumpWithJump();
        const std::vector<SectionFlow> flows = profileOfChannel(bump, steps);
        std::vector<double> jumps;
        for (int step = 0; step <= steps; ++step) {
            CHECK_NEAR(flows[step].depth, bump.depth(bump.length * step / steps), 1e-4);
            if (flows[step].jump && flows[step].jump->loss > 1e-6) {
                jumps.push_back(bump.length * (step - 1 + flows[step].jump->fraction) / steps);
                // This is Bélanger's loss, from the depths on the two sides.
                const double before = bump.depth(exactBumpJumpPosition() - 1e-6);
                const double after = bump.depth(exactBumpJumpPosition() + 1e-6);
                CHECK_NEAR(flows[step].jump->loss,
                           std::pow(after - before, 3) / (4 * before * after), 1e-3);
            }
        }
        QCOMPARE(jumps.size(), 1);
        CHECK_NEAR(jumps.front(), 11.67, 0.01);
    }

    void longStepsOnASteepSlopeDoNotZigzag() {
        const ExactChannel channel = uniformChannel(0.008);
        const double normal = channel.depth(0);
        const auto flows = steadyProfile(sectionsOfChannel(channel, 10), normal, 1.6 * normal);
        for (std::size_t index = 0; index + 1 < flows.size(); ++index) {
            QCOMPARE_GT(flows[index].depth, normal - 1e-4);
            QCOMPARE_LT(flows[index].depth, flows[index + 1].depth + 1e-4);
        }
    }

    /// The explicit form is Rickenmann and Recking's fit to the same law.
    void amongBouldersTheSpeedIsFergusons() {
        constexpr double stone = 0.4;
        constexpr double slope = 0.06;
        const Resistance bed{std::pow(stone, 1.0 / 6) / (6.5 * std::sqrt(standardGravity)), stone};
        for (const double flux : {0.02, 0.2, 2.0, 20.0}) {
            const double scaled = flux / std::sqrt(standardGravity * slope * std::pow(stone, 3));
            const double speed = std::sqrt(standardGravity * slope * stone) * 1.443 *
                                 std::pow(scaled, 0.6) *
                                 std::pow(1 + std::pow(scaled / 43.78, 0.8214), -0.2435);
            CHECK_NEAR(flux / normalDepth(bed, flux, slope) / speed, 1, 0.04);
        }
    }

    void aTriangularSectionHasItsCriticalAndNormalDepths() {
        ChannelSection section{.discharge = 5, .width = 20, .resistance = {0.03}};
        for (int sample = -500; sample < 500; ++sample) {
            const auto rise = static_cast<float>(std::abs(sample + 0.5) / 200);
            section.soundings.push_back({rise, rise});
        }
        // Each side rises by 1 in 4.
        CHECK_NEAR(section.depthForFroude(1), std::pow(2 * 25 / (standardGravity * 16), 0.2), 1e-3);
        CHECK_NEAR(section.depthForFrictionSlope(0.001),
                   std::pow(5 * 0.03 / (3 * std::sqrt(0.001)), 3.0 / 8), 1e-3);
    }
};

THALWEG_TEST(SteadyProfileTest)
#include "steady_profile_test.moc"
