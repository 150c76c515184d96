#include "support/checks.h"
#include "support/networks.h"
#include "support/solved.h"

#include <hwy/targets.h>
#include <rapidcheck.h>

using namespace thalweg;

namespace {

double distanceByBruteForce(const std::vector<Segment>& banks, Point point) {
    double nearest = infinity;
    for (const Segment& bank : banks) {
        nearest = std::min(nearest, bank.distanceTo(point));
    }
    return nearest;
}

} // namespace

class BedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theDistanceFieldIsExactAndSigned() {
        QVERIFY(rc::check([](unsigned seed) {
            Solved solved(randomNetwork(seed));
            std::vector<Segment> banks;
            for (int cell = 0; cell < std::ssize(solved.field.layout().cells); ++cell) {
                std::ranges::copy(solved.field.outline(cell)->banks.segments(),
                                  std::back_inserter(banks));
            }
            const Polygon water = solved.water().front();
            const FlowTiles tiles(solved.field, {{}, seed % 2 == 0 ? 0.7 : 0.2},
                                  solved.caches.tiles);
            const Polyline& line = solved.hydraulics.network.reaches[seed % 9]->points;
            const PixelRect rect =
                tiles.grid().cover(boxAround(line[seed % line.size()], 0)).grown(150);
            const Window window = tiles.grid().window(rect);
            const Raster distances = tiles.pixels(rect, {}).distance;
            const double range = FlowTiles::landRangePixels * window.pixelSize;
            for (int pixel = 0; pixel < window.columns * window.rows; pixel += 53) {
                const int row = pixel / window.columns;
                const Point point = window.toMap(pixel % window.columns, row);
                const double exact =
                    distanceByBruteForce(banks, point) * (contains(water, point) ? 1 : -1);
                const float found = distances.values[pixel];
                const bool agrees =
                    std::isnan(found) ? exact < 1e-4 - range : std::abs(found - exact) < 1e-4;
                RC_ASSERT(agrees);
            }
        }));
    }

    void everyInstructionSetGivesTheSameBits() {
        std::vector<Key> results;
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            hwy::GetChosenTarget().Update(target);
            Solved solved(makeNetwork(confluenceReaches()), {Solver::Idw});
            const FlowPixels pixels = FlowTiles(solved.field, {{}, 0.5}, solved.caches.tiles)
                                          .pixels({300, -100, 200, 200}, {});
            results.push_back(hashOf(pixels.distance.values, pixels.east.values));
        }
        hwy::SetSupportedTargetsForTest(0);
        QCOMPARE(std::ranges::count(results, results.at(0)), std::ssize(results));
    }

    void aSectionHasTheMeanDepthThatWasGiven() {
        Reach reach = reachOf({{0, 0}, {900, 0}}, 45, 30);
        reach.depth = 1.7;
        const Solved solved(makeNetwork({reach}));
        for (const double x : {5.0, 100.0, 450.0}) {
            double area = 0;
            for (const Point point :
                 sampled(299, [&](double fraction) { return Point{x, 29.9 * fraction - 14.95}; })) {
                area += solved.at(point).depth / 10;
            }
            CHECK_NEAR(area / 30, 1.7, 0.01);
            CHECK_NEAR(solved.at({x, 14.999}).depth / solved.at({x, 0}).depth,
                       CrossSection::usualBankDepth, 0.005);
        }
    }

    void aRiverKeepsItsDepthIntoALake() {
        const Solved solved(makeNetwork({reachOf({{-500, 0}, {500, 0}}, 12, 16)},
                                        {{1, "", {circle({0, 0}, 150)}}}));
        const double inChannel = solved.at({-350, 0}).depth;
        for (const Point point :
             sampled(100, [](double fraction) { return Point{-200 + 100 * fraction, 0}; })) {
            QVERIFY(solved.at(point).depth > 0.85 * inChannel);
        }
        QVERIFY(solved.at({0, 0}).depth > 2 * inChannel);
    }
};

THALWEG_TEST(BedTest)
#include "bed_test.moc"
