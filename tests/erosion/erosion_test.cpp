#include "base/angles.h"
#include "base/parallel.h"
#include "base/random.h"
#include "support/checks.h"
#include "support/hills.h"

#include <hwy/targets.h>

#include <complex>

using namespace thalweg;

class ErosionTest : public QObject {
    Q_OBJECT

    static Raster eroded(const ErosionSetup& setup, int steps, Device device = Device::Cpu) {
        Erosion erosion(setup, device);
        erosion.advance(steps);
        return erosion.settledChange();
    }

    /// How far a cell stands above all its neighbours, or lies below them, at the most.
    static double tallestSpikeOf(const Raster& heights, const Raster& change) {
        const auto at = [&](int column, int row) {
            return heights.at(column, row) + change.at(column, row);
        };
        float tallest = 0;
        for (int row = 1; row + 1 < heights.rows; ++row) {
            for (int column = 1; column + 1 < heights.columns; ++column) {
                const auto [low, high] = std::minmax({at(column - 1, row), at(column + 1, row),
                                                      at(column, row - 1), at(column, row + 1)});
                tallest = std::max({tallest, at(column, row) - high, low - at(column, row)});
            }
        }
        return tallest;
    }

    static ErosionSettings wildSettings(Random& random) {
        const auto spread = [&](double low, double high) {
            return low * std::pow(high / low, random.fraction());
        };
        return {.rain = spread(1e-7, 3e-3),
                .dropRain = spread(1e-7, 3e-3),
                .dropDepth = spread(1e-3, 10),
                .evaporation = spread(1e-7, 0.3),
                .roughness = spread(0.01, 0.3),
                .capacity = spread(0.1, 1e4),
                .thinDepth = spread(1e-3, 10),
                .erosionRate = spread(1e-4, 3),
                .depositionRate = spread(1e-4, 3),
                .talusDegrees = random.between(1, 89),
                .wetTalusDegrees = random.between(1, 89),
                .slumping = spread(1e-3, 1000),
                .creep = spread(1e-6, 1000),
                .wash = spread(1e-3, 1000),
                .unevenness = random.fraction()};
    }

private Q_SLOTS:
    void aClosedBasinKeepsItsSoilAndItsWater() {
        ErosionSetup setup = mountainOf(48, -0.15);
        setup.isClosed = true;
        setup.settings.dropRain = 0;
        const double seconds = erosionStepSeconds(setup.cellSize);
        Erosion erosion(setup, Device::Cpu);
        double evaporated = 0;
        for (int step = 0; step < 10'000; ++step) {
            erosion.advance(1);
            evaporated +=
                sumOf(erosion.state().water) * std::expm1(setup.settings.evaporation * seconds);
        }
        const double rained = 10'000 * setup.settings.rain * seconds * 48 * 48;
        const ErosionState state = erosion.state();
        CHECK_NEAR((sumOf(state.water) + evaporated) / rained, 1, 1e-4);
        const double moved = absoluteSumOf(state.change) / 2;
        QVERIFY(moved > 48 * 48);
        CHECK_NEAR((sumOf(state.change) + sumOf(state.load)) / moved, 0, 1e-4);
        CHECK_NEAR(sumOf(erosion.settledChange()) / moved, 0, 1e-4);
    }

    void raindropsBringTheirRain() {
        ErosionSetup setup = mountainOf(48);
        setup.isClosed = true;
        setup.settings.rain = setup.settings.evaporation = 0;
        Erosion erosion(setup, Device::Cpu);
        erosion.advance(2000);
        CHECK_NEAR(sumOf(erosion.state().water) / (2000 * setup.settings.dropRain * 48 * 48), 1,
                   0.02);
    }

    void aStillLakeStaysStill() {
        ErosionSetup setup = mountainOf(48, -0.15);
        setup.settings = {.capacity = 80, .erosionRate = 0.01, .depositionRate = 0.01};
        setup.water = setup.heights;
        for (float& depth : setup.water.values) {
            depth = std::max(0.0F, 685 - depth);
        }
        QVERIFY(std::ranges::max(setup.water.values) > 30);
        Erosion erosion(setup, Device::Cpu);
        erosion.advance(3000);
        const ErosionState state = erosion.state();
        for (std::size_t cell = 0; cell < state.water.values.size(); ++cell) {
            CHECK_NEAR(state.water.values[cell], setup.water.values[cell], 1e-4);
            CHECK_NEAR(state.change.values[cell], 0, 1e-4);
        }
    }

    void aChannelReachesManningsDepth() {
        constexpr int width = 40;
        // Its bed falls to the south between high banks, and a dam closes its upper end.
        const auto heightAt = [](Point place) {
            return 100 - 0.001 * place.y + (std::abs(place.x) > 200 || place.y < -4980 ? 9 : 0);
        };
        ErosionSetup setup{10, rasterOf(width + 2, 1000, 10, heightAt), {.roughness = 0.03}};
        setup.inflow = Raster(width + 2, 1000);
        std::fill_n(&setup.inflow.at(1, 3), width, 2 * 10);
        Erosion erosion(setup, Device::Cpu);
        erosion.advance(12'000);
        CHECK_NEAR(erosion.state().water.at(20, 400), 1.469, 0.05 * 1.469);
    }

    void noSettingGivesASpike() {
        for (int seed = 1; seed <= 60; ++seed) {
            Random random(seed);
            ErosionSetup setup = mountainOf(40, random.between(-0.3, 0.3), seed);
            setup.settings = wildSettings(random);
            setup.isClosed = seed % 2 == 0;
            const Raster change = eroded(setup, 1000);
            QVERIFY(std::isfinite(absoluteSumOf(change)));
            const double spike = tallestSpikeOf(setup.heights, change);
            QVERIFY2(spike < setup.cellSize / 2, fmt::format("seed {}: {} m", seed, spike).c_str());
        }
    }

    void holesAreWallsOrOutlets() {
        ErosionSetup setup = mountainOf(48, -0.15);
        setup.heights.at(24, 24) = setup.heights.at(23, 24) = noValue;
        setup.settings.evaporation = 0;
        std::array<double, 2> deepest{};
        for (const bool isClosed : {false, true}) {
            setup.isClosed = isClosed;
            Erosion erosion(setup, Device::Cpu);
            erosion.advance(1500);
            const Raster change = erosion.settledChange();
            deepest[isClosed ? 1 : 0] = std::ranges::max(erosion.state().water.values);
            QCOMPARE(change.at(24, 24), 0);
            QCOMPARE(std::abs(sumOf(change)) < 1e-4 * absoluteSumOf(change), isClosed);
        }
        QVERIFY(deepest[1] > 3 * deepest[0]);
    }

    void protectedGroundStaysAsItIs() {
        ErosionSetup setup = mountainOf(48);
        setup.protection = rasterOf(48, 48, 1, [](Point place) { return place.x > 5 ? 1 : 0; });
        const Raster change = eroded(setup, 1000);
        QVERIFY(absoluteSumOf(change) > 100);
        for (std::size_t cell = 0; cell < change.values.size(); ++cell) {
            QVERIFY(setup.protection.values[cell] == 0 || change.values[cell] == 0);
        }
    }

    void dryGroundSlumpsToARoundCone() {
        ErosionSetup setup{
            1,
            rasterOf(61, 61, 1, [](Point place) { return norm(place) < 6 ? 40 : 0; }),
            {.talusDegrees = 35, .slumping = 10}};
        const Raster change = eroded(setup, 12'000);
        const double talus = std::tan(35 * radiansPerDegree);
        CHECK_NEAR((change.at(37, 30) - change.at(43, 30)) / 6, talus, 0.06 * talus);
        CHECK_NEAR((change.at(35, 35) - change.at(39, 39)) / std::sqrt(32), talus, 0.06 * talus);
    }

    /// On a round mountain, the slopes of the gullies should face every way alike.
    void gulliesDoNotFollowTheGrid() {
        constexpr int side = 192;
        const Raster change = eroded(mountainOf(side), 2500);
        std::complex<double> fourfold;
        double all = 0;
        for (int row = 10; row < side - 10; ++row) {
            for (int column = 10; column < side - 10; ++column) {
                std::complex<double> slope;
                for (const auto& [step, weight] : {std::pair(-1, 3.0), {0, 10.0}, {1, 3.0}}) {
                    slope += weight * std::complex<double>(change.at(column + 1, row + step) -
                                                               change.at(column - 1, row + step),
                                                           change.at(column + step, row + 1) -
                                                               change.at(column + step, row - 1));
                }
                fourfold += std::polar(std::abs(slope), 4 * std::arg(slope));
                all += std::abs(slope);
            }
        }
        QVERIFY(std::ranges::min(change.values) < -10);
        CHECK_NEAR(std::abs(fourfold) / all, 0, 0.15);
    }

    void threadsAndVectorsChangeNothing() {
        const ErosionSetup setup = mountainOf(150);
        const Raster usual = eroded(setup, 60);
        withThreads(1, [&] { QVERIFY(eroded(setup, 60).values == usual.values); });
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            QVERIFY(eroded(setup, 60).values == usual.values);
        }
        hwy::SetSupportedTargetsForTest(0);
    }

    void theBackEndsAgree() {
        ErosionSetup setup = mountainOf(45);
        setup.heights.at(30, 9) = noValue;
        setup.inflow = Raster(45, 45);
        setup.inflow.at(20, 20) = 3;
        Erosion cpu(setup, Device::Cpu);
        Erosion gpu(setup, Device::Gpu);
        QCOMPARE(gpu.fallback(), std::string());
        QVERIFY(gpu.deviceName() != cpu.deviceName());
        cpu.advance(301);
        gpu.advance(100);
        gpu.advance(201);
        for (const auto map : {&ErosionState::change, &ErosionState::water, &ErosionState::load}) {
            const Raster expected = cpu.state().*map;
            Raster difference = gpu.state().*map;
            std::ranges::transform(difference.values, expected.values, difference.values.begin(),
                                   std::minus());
            CHECK_NEAR(absoluteSumOf(difference) / absoluteSumOf(expected), 0, 1e-3);
        }
    }

    void aGridTooLargeForTheCardFallsBack() {
        if (hasGpu()) {
            QSKIP("A real card has room for any grid that a test could afford.");
        }
        Erosion erosion({1, Raster(3000, 3000, 5), {.rain = 8}}, Device::Gpu);
        CHECK_CONTAINS(erosion.fallback(), "too large");
        erosion.advance(1);
        QCOMPARE(erosion.state().water.at(1500, 1500), 1);
    }
};

THALWEG_TEST(ErosionTest)
#include "erosion_test.moc"
