#include "drainage/inflows.h"
#include "drainage/stream_tracing.h"
#include "geometry/polyline.h"
#include "heightfield/fractal.h"
#include "network/reach_graph.h"
#include "support/checks.h"
#include "support/hills.h"

using namespace thalweg;

class DrainageTest : public QObject {
    Q_OBJECT

    static constexpr Window window{{-1000, 1000}, 10, 200, 200};

    static double thalwegAt(double east) { return 150 * std::sin(east / 200); }

    /// It winds down to the west.
    static double valleyAt(Point place) {
        return 100 + 0.004 * place.x + 0.08 * std::abs(-place.y - thalwegAt(place.x));
    }

    static void checkFollowsTheValley(const Raster& heights, double metres) {
        const Drainage drainage = drainageOf(heights, -1000);
        const std::vector<Reach> reaches = traceStreams(drainage, window, 6000);
        QCOMPARE(reaches.size(), 1);
        QVERIFY(reaches[0].points.front().x > 400 && reaches[0].points.back().x < -980);
        CHECK_NEAR(*reaches[0].drainageArea, 4, 0.6);
        for (const Point point : reaches[0].points) {
            CHECK_NEAR(point.y, thalwegAt(point.x), metres);
        }
    }

private Q_SLOTS:
    void aRiverFollowsItsValley() { checkFollowsTheValley(rasterOf(200, 200, 10, valleyAt), 12); }

    void aValleyThatComesInIsAnInflowAndAHillsideIsNot() {
        const Raster valley = rasterOf(200, 200, 10, valleyAt);
        const std::vector<int> cells = inflowCellsOf(valley, drainageOf(valley, -1000), 10);
        QCOMPARE(cells.size(), 1);
        const int row = cells[0] / window.columns;
        CHECK_NEAR(distance(window.toMap(cells[0] % window.columns, row), {1000, thalwegAt(1000)}),
                   0, 50);

        const Raster slope = rasterOf(
            200, 200, 10, [](Point place) { return 0.1 * place.x + std::sin(place.y / 50); });
        QVERIFY(inflowCellsOf(slope, drainageOf(slope, -1000), 10).empty());
    }

    void wholeMetresMakeNoDifference() {
        checkFollowsTheValley(
            rasterOf(200, 200, 10, [](Point place) { return std::round(valleyAt(place)); }), 20);
    }

    void pitsDamsAndHolesDoNotStopIt() {
        Raster heights = rasterOf(200, 200, 10, [](Point place) {
            return valleyAt(place) + (std::abs(place.x - 300) < 15 ? 3 : 0) -
                   (norm(place) < 25 ? 8 : 0);
        });
        heights.at(37, 100) = heights.at(37, 99) = noValue;
        checkFollowsTheValley(heights, 35);
    }

    void everyCellReachesAnOutletOnce() {
        for (int seed = 1; seed <= 5; ++seed) {
            const Drainage drainage = drainageOf(mountainOf(200, 0, seed).heights, -1000);
            int drained = 0;
            for (const int cell : drainage.order) {
                drained +=
                    drainage.receivers[cell] == Drainage::nowhere ? drainage.cellsAbove[cell] : 0;
            }
            QCOMPARE(drained, 200 * 200);
            const std::vector<Reach> reaches = traceStreams(drainage, window, 300);
            QVERIFY(reaches.size() > 20);
            for (const Junction& junction : thalweg::connect(reaches).junctions) {
                QVERIFY(junction.outflows.size() == 1 ||
                        !window.bounds().grown(-10).contains(junction.position));
                for (const int inflow : junction.inflows) {
                    QVERIFY(junction.outflows.empty() ||
                            reaches[inflow].drainageArea <
                                reaches[junction.outflows[0]].drainageArea);
                }
            }
        }
    }

    void riversEndAtTheSea() {
        const auto reaches =
            traceStreams(drainageOf(rasterOf(200, 200, 10, valleyAt), 100), window, 6000);
        QVERIFY(!reaches.empty());
        for (const Reach& reach : reaches) {
            QVERIFY(boundsOf(reach.points).low.x > -200);
        }
    }

    void aFractalHasItsHurstExponent() {
        for (const double hurst : {0.4, 0.6}) {
            const Fractal fractal{.wavelength = 4096, .hurst = hurst};
            const auto varianceAt = [&](double lag) {
                double sum = 0;
                for (int sample = 0; sample < 3000; ++sample) {
                    const Point place{sample * 731.3, sample * 277.9};
                    sum += std::pow(
                        fractal.at(place + Point{lag, 0}, 0.05) - fractal.at(place, 0.05), 2);
                }
                return sum;
            };
            CHECK_NEAR(std::log(varianceAt(64) / varianceAt(2)) / std::log(32) / 2, hurst, 0.04);
        }
    }
};

THALWEG_TEST(DrainageTest)
#include "drainage_test.moc"
