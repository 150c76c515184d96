#include "fields/surface_tiles.h"
#include "level/drops.h"
#include "support/checks.h"
#include "support/networks.h"
#include "support/solved.h"

#include <rapidcheck.h>

using namespace thalweg;

namespace {

using Heights = std::function<double(Point)>;

class Formula : public RasterSource {
public:
    explicit Formula(Heights heightAt) : heightAt_(std::move(heightAt)) {}

    Key key() const override { return 1; }
    Box bounds() const override { return boxAround({}, 1e7); }
    PixelGrid grid() const override { return {{}, 5}; }

    Raster read(const Window& window) const override {
        Raster heights(window.columns, window.rows);
        for (int row = 0; row < window.rows; ++row) {
            for (int column = 0; column < window.columns; ++column) {
                heights.at(column, row) = static_cast<float>(heightAt_(window.toMap(column, row)));
            }
        }
        return heights;
    }

private:
    Heights heightAt_;
};

struct Seated : Solved {
    Seated(RiverNetwork network, const Heights& heightAt, const LevelSettings& settings = {})
        : Solved(std::move(network)),
          terrain(std::make_shared<Formula>(heightAt), caches.tiles),
          levels(solveLevels(
              hydraulics, field.layout(),
              {[this] { return TerrainTiles::Sampler(terrain); }, 5, terrain.bounds()}, settings)) {
    }

    SurfaceTiles tiles(double pixelSize) { return {{field, &levels}, {{}, pixelSize}, caches}; }

    static PixelRect pixelAt(Point point) { return PixelGrid{{}, 0.25}.cover({point, point}); }
    double levelAt(Point point) { return tiles(0.25).levels(pixelAt(point), {}).at(0, 0); }
    double groundAt(Point point) {
        return tiles(0.25).carvedGround(terrain, profile, pixelAt(point), {}).at(0, 0);
    }

    TerrainTiles terrain;
    WaterLevels levels;
    BankProfile profile{{{2, 1}, {20, 10}}, 0.3, 2};
};

/// Whole metres, with noise, pits, holes, and hills that the rivers run straight through.
Heights roughGround(unsigned seed) {
    return [seed](Point point) {
        const double noise = static_cast<double>(hashOf(point, seed) % 100);
        const double height = 900 - 0.01 * (point.x - 612000) + 6 * std::sin(point.x / 130 + seed) +
                              4 * std::sin(point.y / 70);
        return noise == 0 ? noValue : std::round(height + noise / 50 - (noise == 1 ? 30 : 0));
    };
}

void checkNeverRises(const Seated& seated) {
    const Courses& courses = seated.field.layout().courses;
    for (std::size_t course = 0; course < courses.size(); ++course) {
        const std::vector<double>& levels = seated.levels.ofStations[course];
        RC_ASSERT(std::ranges::is_sorted(levels, std::greater()));
        for (const auto& [host, level] : {std::pair(courses[course].leaves, levels.front()),
                                          std::pair(courses[course].joins, levels.back())}) {
            if (host) {
                RC_ASSERT(seated.levels.ofStations[host->course][host->station] == level);
            }
        }
    }
}

void checkWaterIsHeld(Seated& seated, Point centre) {
    const PixelRect rect = PixelGrid().cover(boxAround(centre, 60));
    const Raster levels = seated.tiles(1).levels(rect.grown(1), {});
    const Raster ground =
        seated.tiles(1).carvedGround(seated.terrain, seated.profile, rect.grown(1), {});
    const Raster depths =
        FlowTiles(seated.field, {}, seated.caches.tiles).pixels(rect.grown(1), {}).depth;
    for (const auto [row, column] : PixelRect{1, 1, rect.columns, rect.rows}.tiles(1)) {
        const float level = levels.at(column, row);
        RC_ASSERT(std::isnan(level) == (depths.at(column, row) == 0));
        for (const auto [y, x] :
             PixelRect{column, row, 1, 1}.grown(std::isnan(level) ? -1 : 1).tiles(1)) {
            RC_ASSERT(depths.at(x, y) > 0 || !(ground.at(x, y) < level));
        }
        RC_ASSERT(std::isnan(level) ||
                  std::abs(level - depths.at(column, row) - ground.at(column, row)) < 1e-3);
    }
}

} // namespace

class TerrainTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void withAGreatestFillRiversCutThroughHills() {
        QVERIFY(rc::check([](unsigned seed) {
            const Heights hills = [seed](Point point) {
                return 500 + 20 * std::sin(point.x / 130 + seed) + 15 * std::sin(point.y / 90);
            };
            const Seated seated(randomNetwork(seed), hills, {.greatestFill = 2});
            checkNeverRises(seated);
            const Courses& courses = seated.field.layout().courses;
            for (std::size_t course = 0; course < courses.size(); ++course) {
                const Station& middle = courses[course].stations[courses[course].last() / 2];
                const double level = seated.levels.ofStations[course][courses[course].last() / 2];
                RC_ASSERT(middle.area >= 0 || middle.crowded || level < hills(middle.centre) + 2.5);
            }
        }));
    }
    void aCliffBetweenTwoStationsStaysWhereItIs() {
        Seated seated(makeNetwork({reachOf({{0, 0}, {800, 0}}, 20, 30)}),
                      [](Point point) { return point.x < 415 ? 108 : 100; });
        CHECK_NEAR(seated.levelAt({409, 5}), 108, 0.01);
        CHECK_NEAR(seated.levelAt({421, 5}), 100, 0.01);
        const std::vector<Drop> drops = findDrops(seated.field.layout(), seated.levels);
        QCOMPARE(drops.size(), 1);
        CHECK_NEAR(drops[0].lip.x, 415, 3);
        CHECK_NEAR(drops[0].height, 8, 0.01);
    }
    void onRoughGroundWaterNeverRisesFloatsOrIsBuried() {
        QVERIFY(rc::check([](unsigned seed) {
            Seated seated(randomNetwork(seed), roughGround(seed));
            checkNeverRises(seated);
            checkWaterIsHeld(seated, seated.hydraulics.network.reaches[seed % 7]->points.back());
        }));
    }

    void aWholeMetreDemGivesBackItsSlopeAndTheLevelIsEvenAcross() {
        Seated seated(makeNetwork({reachOf({{0, 0}, {2000, 0}}, 30, 20)}), [](Point point) {
            const double bridge = std::abs(point.x - 900) < 6 ? 8 : 0;
            return std::round(100 - 0.01 * point.x + bridge);
        });
        for (const double x : {200.0, 555.0, 880.0, 1700.0}) {
            CHECK_NEAR(seated.levelAt({x, 0}), 100 - 0.01 * x, 0.25);
            CHECK_NEAR(seated.levelAt({x, 9}), seated.levelAt({x, -9}), 1e-4);
        }
    }

    void aLakeIsFlatAndAConfluenceHasNoStep() {
        const std::vector<WaterArea> lake{{1, "", {circle({80, 0}, 50)}, AreaKind::Lake}};
        Seated seated(makeNetwork(confluenceReaches(), lake),
                      [](Point point) { return 50 - 0.02 * point.x + 0.03 * std::abs(point.y); });
        for (const Point point : circle({80, 0}, 45, 12)) {
            QCOMPARE(seated.levelAt(point), seated.levelAt({80, 0}));
        }
        double above = seated.levelAt({150, 50});
        for (const Point point : sampled(100, [](double fraction) {
                 return Point{150 + 50 * fraction, 50 - 50 * fraction};
             })) {
            const double level = seated.levelAt(point);
            CHECK_NEAR(std::exchange(above, level) - level, 0.04, 0.06);
        }
    }

    void banksAreCutToTheProfileOrBuiltUp() {
        // A hillside that falls to the south, with the river along it.
        Seated seated(makeNetwork({reachOf({{0, 0}, {500, 0}}, 5, 10)}),
                      [](Point point) { return point.y > 0 ? 2 * point.y : point.y / 4; });
        const double level = seated.levelAt({250, 0});
        CHECK_NEAR(seated.groundAt({250, 7.1}) - level, 1.06, 0.02);
        CHECK_NEAR(seated.groundAt({250, -6.4}) - level, 0.3, 0.01);
        CHECK_NEAR(seated.groundAt({250, 26.1}), 52.25, 1e-3);
    }

    void beyondTheDemTheLevelCarriesOn() {
        Seated seated(makeNetwork(confluenceReaches()),
                      [](Point point) { return point.x < 300 ? 40 - 0.02 * point.x : noValue; });
        CHECK_NEAR(seated.levelAt({410, 0}), 34, 0.7);
        QCOMPARE(seated.levels.problems.at(0).kind, "off-terrain");
    }

    void overAHoleWaterLiesAtTheHeightOfItsBanks() {
        const Polygon pond{circle({200, 400}, 30)};
        Seated seated(
            makeNetwork({reachOf({{0, 0}, {400, 0}}, 6, 15)}, {{1, "", pond, AreaKind::Lake}}),
            [](Point point) {
                const bool isWater = std::abs(point.y) < 25 || distance(point, {200, 400}) < 50;
                return isWater ? noValue : (point.y < 200 ? 500 - 0.02 * point.x : 640);
            });
        CHECK_NEAR(seated.levelAt({100, 0}), 498, 0.1);
        CHECK_NEAR(seated.levelAt({300, 0}), 494, 0.1);
        CHECK_NEAR(seated.levelAt({200, 400}), 640, 0.1);
        QVERIFY(seated.levels.problems.empty());
    }

    void aVoidInAGorgeDoesNotLiftTheRiver() {
        Seated seated(makeNetwork({reachOf({{0, 0}, {900, 0}}, 6, 15)}), [](Point point) {
            const double wall = 2 * std::max(0.0, std::abs(point.y) - 20);
            return distance(point, {450, 0}) < 150 ? noValue : 500 - 0.02 * point.x + wall;
        });
        CHECK_NEAR(seated.levelAt({450, 0}), 491, 0.2);
    }

    void aTorrentBeyondASlantingEdgeDoesNotFloodTheValley() {
        // The torrent is the larger, and leaves the DEM far above the river that it meets.
        Seated seated(makeNetwork(numbered({reachOf({{0, 0}, {600, 0}}, 2),
                                            reachOf({{600, 500}, {600, 0}}, 8),
                                            reachOf({{600, 0}, {900, 0}}, 10)})),
                      [](Point point) {
                          const double height =
                              100 - 0.01 * point.x + 0.3 * std::max(0.0, std::abs(point.y) - 10);
                          return point.x > 500 + point.y ? noValue : height;
                      });
        CHECK_NEAR(seated.levelAt({300, 0}), 97, 0.3);
    }

    void waterBeyondTheDemTakesNoDistantHeight() {
        // The stream in the north has no ground at all, and the one in the south is far lower.
        Seated seated(
            makeNetwork(
                numbered({reachOf({{0, 0}, {250, 0}}, 5), reachOf({{900, 3000}, {1200, 3000}}, 5),
                          reachOf({{0, -3000}, {250, -3000}}, 5)})),
            [](Point point) { return point.x > 300 ? noValue : (point.y > -1000 ? 700 : 20); });
        CHECK_NEAR(seated.levelAt({1000, 3000}), 700, 0.1);
    }
};

THALWEG_TEST(TerrainTest)
#include "terrain_test.moc"
