#include "base/cancellation.h"
#include "base/gravity.h"
#include "base/parallel.h"
#include "base/random.h"
#include "support/checks.h"
#include "support/flumes.h"

#include <hwy/targets.h>

#include <numeric>

using namespace thalweg;

class ShallowWaterTest : public QObject {
    Q_OBJECT

    static ShallowWaterState after(const ShallowWaterSetup& setup, double seconds) {
        ShallowWater water(setup, Device::Cpu);
        water.advance(seconds);
        return water.state();
    }

    static DepthErrors steadyErrors(const ExactChannel& channel, int cells, double seconds) {
        return {after(flumeOf(channel, cells), seconds).depth, channel.length / cells,
                channel.depth};
    }

    static double sumOf(const Raster& raster) {
        return std::accumulate(raster.values.begin(), raster.values.end(), 0.0);
    }

    static double greatestDifference(const Raster& first, const Raster& second) {
        float greatest = 0;
        for (std::size_t pixel = 0; pixel < first.values.size(); ++pixel) {
            greatest = std::max(greatest, std::abs(first.values[pixel] - second.values[pixel]));
        }
        return greatest;
    }

    /// A dam at 50 m holds back 1 m of water, in 400 cells over 100 m.
    static DepthErrors damBreakErrors(double tailDepth, double seconds,
                                      const std::function<double(double)>& depthAtSpeed) {
        ShallowWaterSetup setup = emptyFlume(400, 1, 0.25);
        for (int column = 0; column < 400; ++column) {
            setup.start.depth.at(column, 0) = column < 200 ? 1 : tailDepth;
        }
        return {after(setup, seconds).depth, setup.cellSize, [&](double x) {
                    return depthAtSpeed((x - 50) / seconds);
                }};
    }

    static double ritterDepth(double speed) {
        return std::pow(std::clamp((2 - speed / std::sqrt(standardGravity)) / 3, 0.0, 1.0), 2);
    }

    /// The change of velocity across a bore between two depths.
    static double boreSurge(double deep, double shallow) {
        return (deep - shallow) * std::sqrt(standardGravity / 2 * (1 / deep + 1 / shallow));
    }

private Q_SLOTS:
    void aLakeWithIslandsStaysAtRest() {
        ShallowWaterSetup setup = floodOverRocks(40, 30);
        Random random(1);
        for (std::size_t pixel = 0; pixel < setup.bed.values.size(); ++pixel) {
            float& bed = setup.bed.values[pixel];
            bed += random.between(0, 2);
            setup.start.depth.values[pixel] = bed < 0.5F ? 0.5F - bed : 0;
        }
        setup.roughness = {};
        const ShallowWaterState state = after(setup, 600);
        CHECK_NEAR(greatestDifference(state.depth, setup.start.depth), 0, 1e-5);
        CHECK_NEAR(greatestDifference(state.flux[0], setup.start.flux[0]), 0, 1e-4);
        CHECK_NEAR(greatestDifference(state.flux[1], setup.start.flux[1]), 0, 1e-4);
    }

    void ripplesOnAPondDieDown() {
        ShallowWaterSetup setup = emptyFlume(50, 50, 1);
        Random random(2);
        std::ranges::generate(setup.start.depth.values, [&] { return random.between(1, 1.01); });
        CHECK_NEAR(greatestDifference(after(setup, 1500).flux[0], setup.start.flux[0]), 0, 1e-3);
    }

    void aDamBreaksOnAWetBedAsStokerFound() {
        constexpr double tail = 0.1;
        const auto speedAt = [](double depth) {
            return 2 * std::sqrt(standardGravity) * (1 - std::sqrt(depth));
        };
        double plateau = tail;
        while (boreSurge(plateau, tail) < speedAt(plateau)) {
            plateau += 1e-6;
        }
        const double boreSpeed = plateau * speedAt(plateau) / (plateau - tail);
        const DepthErrors errors = damBreakErrors(tail, 10, [&](double speed) {
            return speed > boreSpeed ? tail : std::max(ritterDepth(speed), plateau);
        });
        CHECK_NEAR(errors.mean, 0, 1.5e-3);
    }

    void aDamBreaksOnADryBedAsRitterFound() {
        CHECK_NEAR(damBreakErrors(0, 7, ritterDepth).mean, 0, 1.5e-3);
    }

    void aWallSendsABoreBack() {
        for (const double behind : {1.1, 2.5}) {
            ShallowWaterSetup setup = emptyFlume(1, 400, 1);
            setup.start.depth = Raster(1, 400, 1);
            setup.start.flux[1] = Raster(1, 400, boreSurge(behind, 1));
            const Raster depth = after(setup, 20).depth;
            CHECK_NEAR(depth.at(0, 380), behind, 0.01 * (behind - 1));
            CHECK_NEAR(std::ranges::max(depth.values), behind, 0.05 * (behind - 1));
        }
    }

    void uniformFlowFindsItsNormalDepth() {
        // On the steep slope, the bed drops by nine depths from one cell to the next.
        for (const auto [flux, slope] : {std::array{1.0, 0.002}, {0.02, 0.2}}) {
            const double normal = exactNormalDepth(flux, 0.04, slope);
            ShallowWaterSetup setup =
                flumeOf({200, flux, 0.04, [&](double x) { return -slope * x; },
                         [&](double) {
                             return normal;
                         }},
                        200);
            std::fill_n(setup.start.depth.values.begin(), 199, 0.0F);
            setup.start.depth.at(0, 0) = normal;
            const ShallowWaterState state = after(setup, 2000);
            CHECK_NEAR(state.depth.at(100, 0), normal, 1e-3 * normal);
            CHECK_NEAR(state.flux[0].at(100, 0), flux, 1e-3 * flux);
        }
    }

    void aDiagonalChannelCarriesItsNormalFlow() {
        for (const double slope : {0.001, 0.05}) {
            const ShallowWaterState state = after(diagonalFlume(1, 0.035, slope), 400);
            const double normal = exactNormalDepth(1, 0.035, slope);
            double discharge = 0;
            for (int column = 0; column < state.depth.columns; ++column) {
                discharge += state.flux[1].at(column, 75);
            }
            CHECK_NEAR(state.depth.at(75, 75), normal, 1e-3 * normal);
            CHECK_NEAR(discharge / (25 / std::sqrt(2)), 1, 1e-3);
        }
    }

    void shearBetweenLanesSurvives() {
        ShallowWaterSetup setup = emptyFlume(60, 20, 1);
        setup.start.depth = Raster(60, 20, 1);
        for (int row = 0; row < 20; ++row) {
            std::fill_n(&setup.start.flux[0].at(0, row), 60, row < 10 ? 1.5F : 0.2F);
            for (const int column : {0, 59}) {
                setup.levelHold.at(column, row) = setup.fluxHold.at(column, row) = 1e6;
            }
        }
        CHECK_NEAR(greatestDifference(after(setup, 100).flux[0], setup.start.flux[0]), 0, 1e-4);
    }

    void backwaterFollowsItsCurve() {
        CHECK_NEAR(steadyErrors(exactBackwater(2000, 1, 0.03, 0.001, 2), 200, 10'000).greatest, 0,
                   2e-4);
    }

    void aBroadWeirHoldsItsHead() {
        constexpr double flux = 0.5;
        const auto bed = [](double x) {
            return std::clamp(std::min(x - 10, 30 - x) / 5, 0.0, 1.0);
        };
        const ExactChannel weir{40, flux, 0, bed, [](double x) {
                                    return x < 10 ? 1.3 : 0.1;
                                }};
        const double depth = after(flumeOf(weir, 200), 600).depth.at(25, 0);
        const double head = depth + std::pow(flux / depth, 2) / (2 * standardGravity) - 1;
        CHECK_NEAR(head / exactCriticalDepth(flux), 1.5, 0.01);
    }

    void aJumpStandsBehindABump() {
        const ExactChannel bump = exactBumpWithJump();
        CHECK_NEAR(exactBumpJumpPosition(), 11.67, 0.005);
        const Raster depth = after(flumeOf(bump, 250), 400).depth;
        CHECK_NEAR(DepthErrors(depth, 0.1, bump.depth).mean, 0, 1e-3);
        int jump = 110;
        while (depth.at(jump, 0) < exactCriticalDepth(bump.flux)) {
            ++jump;
        }
        CHECK_NEAR(0.1 * jump, exactBumpJumpPosition(), 0.1);
    }

    void aMacDonaldChannelConvergesAtSecondOrder() {
        const ExactChannel channel = exactMacDonaldChannel(1000, 2, 0.033, [](double x) {
            return exactCriticalDepth(2) *
                   (1.2 + 0.5 * std::exp(-16 * std::pow(x / 1000 - 0.5, 2)));
        });
        CHECK_NEAR(steadyErrors(channel, 200, 5000).mean, 0, 1e-4);
        // A held end is only of first order, so the order is measured in the middle half.
        const auto middleError = [&](int cells) {
            const Raster depth = after(flumeOf(channel, cells), 5000).depth;
            double sum = 0;
            for (int column = cells / 4; column < 3 * cells / 4; ++column) {
                sum += std::abs(depth.at(column, 0) - channel.depth((column + 0.5) * 1000 / cells));
            }
            return sum / cells;
        };
        CHECK_NEAR(std::log2(middleError(60) / middleError(120)), 2, 0.3);
    }

    void aFloodKeepsItsVolumeAndItsPace() {
        ShallowWaterSetup setup = floodOverRocks(70, 60);
        setup.roughness = {};
        ShallowWater water(setup, Device::Cpu);
        water.advance(100);
        // By now the water lies in pools. A racing film, or a jet that a bank has trapped, would
        // take more steps than the waves of the deepest pool do.
        const int steps = water.advance(20);
        const Raster depth = water.state().depth;
        const double waveSpeed = 2 * std::sqrt(standardGravity * std::ranges::max(depth.values));
        CHECK_NEAR(steps * 0.8 * setup.cellSize / 20, waveSpeed, 0.1 * waveSpeed);
        QVERIFY(std::ranges::min(depth.values) >= 0);
        CHECK_NEAR(sumOf(depth) / sumOf(setup.start.depth), 1, 1e-6);
    }

    void sourcesActForExactlyTheTimeGiven() {
        ShallowWaterSetup setup = emptyFlume(30, 30, 1);
        setup.supply.at(15, 15) = 0.5;
        CHECK_NEAR(sumOf(after(setup, 33.3).depth), 0.5 * 33.3, 1e-4);

        setup.start.depth = Raster(30, 30, 0.1F);
        setup.supply = Raster(30, 30, -0.01F);
        CHECK_NEAR(after(setup, 5).depth.at(3, 3), 0.05, 1e-6);
        QCOMPARE(sumOf(after(setup, 20).depth), 0.0);
    }

    void anAccelerationActsUntilItIsSetAgain() {
        ShallowWaterSetup setup = emptyFlume(60, 60, 1);
        ShallowWater water(setup, Device::Cpu);
        water.setState({Raster(60, 60, 2)});
        water.setAcceleration({Raster(60, 60, 0.1F), Raster(60, 60, -0.2F)});
        water.advance(1);
        water.advance(1);
        water.setAcceleration({});
        water.advance(1);
        CHECK_NEAR(water.state().flux[0].at(30, 30), 0.4, 1e-5);
        CHECK_NEAR(water.state().flux[1].at(30, 30), -0.8, 1e-5);
    }

    void threadsAndVectorsChangeNothing() {
        const ShallowWaterSetup setup = floodOverRocks(70, 100);
        const ShallowWaterState usual = after(setup, 5);
        const auto isAsUsual = [&] {
            const ShallowWaterState state = after(setup, 5);
            return state.depth.values == usual.depth.values &&
                   state.flux[0].values == usual.flux[0].values;
        };
        withThreads(1, [&] { QVERIFY(isAsUsual()); });
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            QVERIFY(isAsUsual());
        }
        hwy::SetSupportedTargetsForTest(0);
    }

    void theBackEndsAgree() {
        ShallowWaterSetup setup = floodOverRocks(45, 33);
        setup.supply.at(3, 3) = setup.levelHold.at(8, 20) = setup.fluxHold.at(5, 9) = 1;
        ShallowWater cpu(setup, Device::Cpu);
        ShallowWater gpu(setup, Device::Gpu);
        QCOMPARE(gpu.fallback(), std::string());
        QVERIFY(gpu.deviceName() != cpu.deviceName());
        for (const double seconds : {0.3, 0.01, 1.7}) {
            QCOMPARE(gpu.advance(seconds), cpu.advance(seconds));
            const ShallowWaterState expected = cpu.state();
            const ShallowWaterState actual = gpu.state();
            CHECK_NEAR(greatestDifference(actual.depth, expected.depth), 0, 1e-4);
            CHECK_NEAR(greatestDifference(actual.flux[0], expected.flux[0]), 0, 1e-4);
            CHECK_NEAR(greatestDifference(actual.flux[1], expected.flux[1]), 0, 1e-4);
            for (ShallowWater* water : {&cpu, &gpu}) {
                water->setAcceleration({expected.depth, Raster(45, 33, -0.5F)});
            }
        }
    }

    void badSetupsAndStopsAreReported() {
        ShallowWaterSetup setup = emptyFlume(4, 3, 1);
        const std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 ShallowWater(setup, Device::Cpu).advance(1, source.get_token()));
        setup.supply = Raster(3, 4);
        CHECK_CONTAINS(errorOf([&] { after(setup, 1); }), "supply has 3 by 4");
        setup.bed = Raster(4, 3, noValue);
        CHECK_CONTAINS(errorOf([&] { after(setup, 1); }), "no cell with a bed");
    }
};

THALWEG_TEST(ShallowWaterTest)
#include "shallow_water_test.moc"
