#include "base/angles.h"
#include "depth_averaged/stream_function_delta.h"
#include "support/mac_grids.h"
#include "support/test_list.h"

#include <QTest>

using namespace thalweg;
using namespace thalweg::test;

Q_DECLARE_METATYPE(Advection)

namespace {

Faces randomChangeIn(const MacGrid& macGrid) {
    Random random(7);
    Faces change = macGrid.faces();
    for (const int axis : {0, 1}) {
        std::ranges::transform(macGrid.freedom[axis], change[axis].begin(), [&](float freedom) {
            return static_cast<float>(freedom * random.between(-1, 1));
        });
    }
    return change;
}

double imbalanceOf(const MacGrid& macGrid, const Faces& change) {
    Field gains;
    measureGains(macGrid, change, gains);
    return std::sqrt(std::inner_product(gains.begin(), gains.end(), gains.begin(), 0.0));
}

void addAdvections() {
    QTest::addColumn<Advection>("advection");
    QTest::newRow("upwind") << Advection::Upwind;
    QTest::newRow("semi-Lagrangian") << Advection::SemiLagrangian;
    QTest::newRow("FLIP") << Advection::Flip;
}

} // namespace

class FluidTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void projectionConservesWaterInFewIterations() {
        for (const int cells : {6'000, 60'000}) {
            const auto macGrid = windingGrid(cells);
            Faces change = randomChangeIn(*macGrid);
            const double before = imbalanceOf(*macGrid, change);
            QCOMPARE_LE(Projection(macGrid).apply(change, 1e-4), 7);
            QCOMPARE_LT(imbalanceOf(*macGrid, change), 1.1e-4 * before);
        }
    }

    /// In the middle of a round push, half of it is left, less half its mean over the pool.
    void projectionHalvesARoundPush() {
        const auto macGrid = gridOver({100, 100}, 0.5, [](Point at) {
            return GridSample{49.9 - distance(at, {50, 50}), 1, {}, 1};
        });
        Faces change = macGrid->faces();
        macGrid->grid->forEachPlace([&](int index, int column, int row) {
            const double apart = distance(macGrid->window.toMap(column, row + 0.5), {50, 50}) / 5;
            change[0][index] = static_cast<float>(apart < 5 ? std::exp(-apart * apart) : 0);
        });
        Projection(macGrid).apply(change, 1e-5);
        const Point flux = StreamFunctionDelta(*macGrid, change).fluxAt({50, 50});
        QCOMPARE_LT(distance(flux, {0.5 * (1 - 0.01), 0}), 0.01);
    }

    void aSwirlRunsAlongACurvedBank() {
        const auto macGrid = gridOver({40, 40}, 0.5, [](Point at) {
            return GridSample{19.7 - distance(at, {20, 20}), 1, {}, 1};
        });
        Faces change = macGrid->faces();
        macGrid->grid->forEachPlace([&](int index, int column, int row) {
            const double north = macGrid->window.toMap(column, row + 0.5).y - 20;
            change[0][index] = static_cast<float>(macGrid->freedom[0][index] * north / 10);
        });
        Projection(macGrid).apply(change, 1e-5);
        const StreamFunctionDelta streamDelta(*macGrid, change);
        // What is left of a shear in a round pool is a rigid turn, at half its rate.
        for (int degrees = 0; degrees < 360; degrees += 7) {
            const Point outwards = directionAt(degrees * fullTurn / 360);
            const Point flux = streamDelta.fluxAt(Point{20, 20} + outwards * 19.7);
            QCOMPARE_LT(std::abs(dot(flux, outwards)), 0.04);
            QCOMPARE_LT(std::abs(cross(flux, outwards) - 0.985), 0.08);
        }
    }

    void theCavityMatchesGhiaAtReynolds100_data() { addAdvections(); }
    void theCavityMatchesGhiaAtReynolds100() {
        QFETCH(Advection, advection);
        QCOMPARE_LT(cavityError(100, advection == Advection::Upwind ? 64 : 32, advection), 0.02);
    }

    void theCavityMatchesGhiaAtReynolds1000() {
        QCOMPARE_LT(cavityError(1000, 96, Advection::SemiLagrangian), 0.02);
    }

    void aCylinderShedsAtItsStrouhalNumber() {
        QCOMPARE_LT(std::abs(strouhalNumber(14, Advection::SemiLagrangian) / 0.30 - 1), 0.05);
    }

    /// Friction balances the slope where speed goes with depth to the power 2/3.
    void aManningChannelStaysAsItIs() {
        const auto macGrid = gridOver({100, 100}, 0.5, [](Point at) {
            const Point along = unit(Point{2, 1});
            const double across = cross(along, at - Point{50, 50}) / 10;
            const double depth = 0.3 + std::max(0.0, 1 - across * across);
            return GridSample{10 * (1 - std::abs(across)), depth, along * std::pow(depth, 2.0 / 3),
                              std::clamp((45 - distance(at, {50, 50})) / 4, 0.0, 1.0)};
        });
        GridFlow flow(macGrid, {.timeStep = longestStepFor(*macGrid, 0), .manningN = 0.03});
        for (int step = 0; step < 600; ++step) {
            flow.step();
        }
        for (int north = 42; north <= 58; ++north) {
            QCOMPARE_LT(norm(velocityIn(*macGrid, flow.change(), {50, 1.0 * north})), 0.03);
        }
    }

    void everyAdvectionStaysBounded_data() { addAdvections(); }
    void everyAdvectionStaysBounded() {
        QFETCH(Advection, advection);
        const auto macGrid = windingGrid(12'000);
        GridFlow flow(macGrid, {.advection = advection,
                                .timeStep = longestStepFor(*macGrid, 0),
                                .agitation = 1,
                                .steering = {1, 5}});
        for (int step = 0; step < 800; ++step) {
            flow.step();
        }
        for (const Field& speeds : flow.velocity()) {
            QVERIFY(std::ranges::all_of(speeds, [](float speed) { return std::abs(speed) < 6; }));
        }
    }

    void threadsChangeNothing() {
        const auto macGrid = windingGrid(20'000);
        std::array<Faces, 2> results;
        for (const int threads : {1, 2}) {
            withThreads(threads, [&] {
                GridFlow flow(macGrid, riverSettings(*macGrid));
                for (int step = 0; step < 20; ++step) {
                    flow.step();
                }
                results[threads - 1] = flow.velocity();
            });
        }
        QVERIFY(results[0] == results[1]);
    }

    void aGuideTurnsTheWater() {
        const auto pool = gridOver({40, 40}, 0.5, [](Point at) {
            return GridSample{19.7 - distance(at, {20, 20}), 1, {}, 1};
        });
        const Guide guide{{{10, 20}, {30, 20}}, 4, 0.5};
        GridFlow flow(
            pool, {.timeStep = 0.4, .manningN = 0.03, .steering = {0.8, 2, true, false, {guide}}});
        for (int step = 0; step < 200; ++step) {
            flow.step();
        }
        // It is the mean across the guide that is held.
        Point mean;
        for (int north = 18; north <= 22; ++north) {
            mean += velocityIn(*pool, flow.velocity(), {20, 1.0 * north}) / 5;
        }
        QCOMPARE_LT(distance(mean, {0.5, 0}), 0.1);
        QCOMPARE_LT(velocityIn(*pool, flow.velocity(), {22, 37}).x, 0);
    }

    void lowPassControlKeepsTwiceTheDetail() { QCOMPARE_GT(detailKeptOverPlain(0.33), 2); }
};

THALWEG_TEST(FluidTest)
#include "fluid_test.moc"
