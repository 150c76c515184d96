#include "bake/export_host.h"
#include "base/angles.h"
#include "base/disjoint_sets.h"
#include "base/random.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/networks.h"
#include "support/rocks.h"

using namespace thalweg;

namespace {

/// The maps that every preset is given, over all of a document's water.
class HostMaps {
public:
    HostMaps(const Document& document, double pixelSize) {
        Evaluator evaluator;
        const auto scene = evaluator.evaluate<Scene>(document, document.node("export"));
        const Scratch scratch;
        Staging staging(scratch / "out");
        const PixelGrid grid{.pixelSize = pixelSize};
        const ExportFrame frame{
            .grid = grid, .extent = grid.cover(scene->water->field.layout().bounds()).grown(4)};
        const BakeObserver observer;
        const ExportHost host(*scene, frame, {}, {}, staging, observer, {});
        window = grid.window(frame.extent);
        maps_ = host.maps({"east", "north", "depth", "distance", "surface"}, {grid, frame.extent});
    }

    double depthAt(Point point) const { return at(2, point); }
    Point velocityAt(Point point) const { return {at(0, point), at(1, point)}; }

    double dischargeThrough(const Segment& line) const {
        constexpr int steps = 2000;
        double discharge = 0;
        for (int step = 0; step < steps; ++step) {
            const Point point = line.at((step + 0.5) / steps);
            discharge += depthAt(point) * cross(line.vector(), velocityAt(point)) / steps;
        }
        return discharge;
    }

    /// Pixels that touch only at a corner are not joined.
    int sheetCount() const {
        const std::vector<float>& depths = maps_[2].values;
        DisjointSets sheets(depths.size());
        int count = 0;
        for (int pixel = window.columns; pixel < std::ssize(depths); ++pixel) {
            count += depths[pixel] > 0 ? 1 : 0;
            for (const int other : {pixel - 1, pixel - window.columns}) {
                count -=
                    depths[pixel] > 0 && depths[other] > 0 && sheets.join(pixel, other) ? 1 : 0;
            }
        }
        return count;
    }

    /// Whether depth, distance and level say the same of which pixels are wet.
    bool agreeOnWater() const {
        for (std::size_t pixel = 0; pixel < maps_[2].values.size(); ++pixel) {
            const bool isWet = maps_[2].values[pixel] > 0;
            if (isWet != (maps_[3].values[pixel] > 0) ||
                isWet == std::isnan(maps_[4].values[pixel])) {
                return false;
            }
        }
        return true;
    }

    /// Drifts by the nearest pixel, in steps of half of one, until it is east of `goal` or aground.
    bool floatArrives(Point point, double goal) const {
        const double step = window.pixelSize / 2;
        for (int count = 0; count < 3 * window.columns && depthAt(point) > 0 && point.x < goal;
             ++count) {
            point += unit(velocityAt(point + unit(velocityAt(point)) * (step / 2))) * step;
        }
        return point.x >= goal;
    }

    Window window;

private:
    double at(int map, Point point) const {
        const Point pixel = window.toPixels(point);
        return maps_[map].at(std::clamp<int>(std::lround(pixel.x), 0, window.columns - 1),
                             std::clamp<int>(std::lround(pixel.y), 0, window.rows - 1));
    }

    std::vector<Raster> maps_;
};

/// A river 300 m wide runs east along y = 0, and a brook comes to it at x = 0.
Document riverWithBrook(Polyline brook) {
    Reach stream = reachOf(std::move(brook), 0.3, 3);
    stream.depth = 0.2;
    return documentWith(
        {reachOf({{-1000, 0}, {0, 0}}, 700, 300), reachOf({{0, 0}, {1000, 0}}, 700.3, 300), stream},
        {});
}

double automaticPixelSizeOf(const Document& document) {
    struct TiledExporter : Exporter {
        void write(ExportJob&) const override {}
    };
    Evaluator evaluator;
    const auto scene = evaluator.evaluate<Scene>(document, document.node("export"));
    return frameOf(*scene, TiledExporter()).grid.pixelSize;
}

} // namespace

class CoarseMapsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aThinStreamIsUnbrokenAndKeepsItsDischargeAndSpeed() {
        for (const double degrees : {90.0, 71.0, 45.0, 30.0}) {
            const Point upstream = directionAt(degrees / 360 * fullTurn);
            const Document document = riverWithBrook({upstream * 1200, {}});
            for (const double pixelSize : {1.3, 2.0, 5.0, 16.0, 40.0}) {
                const HostMaps maps(document, pixelSize);
                QCOMPARE(maps.sheetCount(), 1);
                QVERIFY(maps.agreeOnWater());
                const Point aside = leftOf(upstream) * (3 * pixelSize);
                constexpr int gaugeCount = 100;
                double sum = 0;
                for (int gauge = 0; gauge < gaugeCount; ++gauge) {
                    const Point centre = upstream * (600 + 4.7 * gauge);
                    CHECK_NEAR(distance(maps.velocityAt(centre), -upstream * 0.5), 0, 0.005);
                    // One gauge cuts the corners of only a few pixels, so it is rough.
                    const double discharge =
                        maps.dischargeThrough({centre - aside, centre + aside});
                    CHECK_NEAR(discharge, 0.3, 0.075);
                    sum += discharge;
                }
                CHECK_NEAR(sum / gaugeCount, 0.3, 0.005);
            }
        }
    }

    void aThinStreamStaysUnbrokenRoundBendsThatAreSmallerThanAPixel() {
        const Document document = riverWithBrook(sampled(400, [](double fraction) {
            return Point{12 * std::sin(20 * fullTurn * fraction), 1000 * (1 - fraction)};
        }));
        for (const double pixelSize : {2.0, 8.0, 32.0}) {
            const HostMaps maps(document, pixelSize);
            QCOMPARE(maps.sheetCount(), 1);
            QVERIFY(maps.agreeOnWater());
            for (int north = 301; north < 900; north += 50) {
                CHECK_NEAR(maps.dischargeThrough({{100, north + 0.0}, {-100, north + 0.0}}), 0.3,
                           0.03);
            }
        }
    }

    void aThinStreamLeavesTheRiverThatItJoinsAsItIs() {
        const HostMaps maps(riverWithBrook({{0, 1000}, {}}), 8);
        for (const double north : {20.0, 76.0, 132.0}) {
            CHECK_NEAR(maps.depthAt({4, north}) / maps.depthAt({-700, north}), 1, 0.05);
        }
    }

    void floatsGoRoundRocksOfAFewPixels() {
        Random random(1);
        std::vector<Obstacle> rocks;
        rocks.reserve(60);
        for (int number = 0; number < 60; ++number) {
            rocks.push_back(
                {.position = {5.0 * number - 150, random.between(-5, 5)},
                 .heading = random.between(0, 180),
                 .solid = typicalSolid(SolidKind::Rock, random.between(0.3, 1.2), number)});
        }
        const Document document = documentWith({channelOf(400, 16, 1)}, rocks);
        for (const double pixelSize : {0.125, 0.25, 0.5}) {
            const HostMaps maps(document, pixelSize);
            int arrived = 0;
            for (int start = 0; start < 200; ++start) {
                arrived += maps.floatArrives({-180, start * 10.0 / 199 - 5}, 180) ? 1 : 0;
            }
            QCOMPARE_GE(arrived, 198);
        }
    }

    void floatsPassRocksThatNearlyFillARiverAtTheAutomaticPixel() {
        std::vector<Obstacle> rocks;
        rocks.reserve(12);
        for (int number = 0; number < 12; ++number) {
            rocks.push_back(cylinderAt({25.0 * number - 150, number % 2 == 0 ? 0.9 : -0.6}, 2.6));
        }
        const Document document = documentWith({channelOf(400, 8, 1)}, rocks);
        const HostMaps maps(document, automaticPixelSizeOf(document));
        for (const Point start :
             sampled(40, [](double fraction) { return Point{-180, 5 * fraction - 2.5}; })) {
            QVERIFY(maps.floatArrives(start, 180));
        }
    }

    void theAutomaticPixelResolvesABrookBesideARiver() {
        const Reach above = reachOf({{-600, 0}, {0, 0}}, 300, 130);
        const Reach below = reachOf({{0, 0}, {600, 0}}, 300, 130);
        QCOMPARE(automaticPixelSizeOf(documentWith({above, below}, {})), 8);
        const Reach brook = reachOf({{0, 300}, {0, 0}}, 0.3, 4);
        QCOMPARE(automaticPixelSizeOf(documentWith({above, below, brook}, {})), 1);
    }
};

THALWEG_TEST(CoarseMapsTest)
#include "coarse_maps_test.moc"
