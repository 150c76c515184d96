// Forms of data that publishers use, each of which could silently give a wrong river.

#include "import/import.h"
#include "level/long_profile.h"
#include "project/river_edits.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/networks.h"

#include <QTest>

using namespace thalweg;

class PublishersTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    RiverNetwork importCsv(const std::string& name, const std::string& text, DemSettings dem = {}) {
        return riversOf(importFiles({.files = {scratch_.write(name, text)},
                                     .dem = std::move(dem),
                                     .crs = Crs()}))
            .network();
    }

    /// 10 m a pixel.
    std::string writeGrid(const std::string& name, int side,
                          const std::function<double(int, int)>& valueAt) {
        std::string text =
            fmt::format("ncols {0}\nnrows {0}\nxllcorner 0\nyllcorner 0\ncellsize 10\n", side);
        for (int pixel = 0; pixel < side * side; ++pixel) {
            text += fmt::format("{} ", valueAt(pixel % side, pixel / side));
        }
        return scratch_.write(name, text);
    }

private Q_SLOTS:
    void onlyAClearYesMakesACulvert() {
        const RiverNetwork network = importCsv(
            "Bridge_Creek.csv",
            "WKT,culvert\n\"LINESTRING(0 0,300 0)\",Unknown\n\"LINESTRING(300 0,600 0)\",Yes\n");
        QVERIFY(!network.reaches[0]->culvert && network.reaches[1]->culvert);
    }

    void aSharedTrunkIsOneReach() {
        const RiverNetwork network =
            importCsv("rivers.csv", "WKT,name\n\"LINESTRING(0 200,300 0,500 0,700 "
                                    "0)\",a\n\"LINESTRING(0 -200,300 0,500 0,700 0)\",b\n");
        QCOMPARE(network.reaches.size(), 3);
    }

    void springsOnTwoSidesOfARidgeStayApart() {
        const std::string ridge = writeGrid(
            "ridge.asc", 100, [](int column, int) { return 200 - std::abs(column - 49.5) / 2; });
        const RiverNetwork network = importCsv(
            "rivers.csv",
            "WKT,name\n\"LINESTRING(496 500,50 500)\",a\n\"LINESTRING(504 500,950 500)\",b\n",
            {{ridge}});
        QCOMPARE(network.reaches[0]->points.front().x, 496);
        QCOMPARE(network.reaches[1]->points.front().x, 504);
    }

    void aPolygonsDischargeIsRead() {
        const RiverNetwork network = importCsv(
            "rivers.csv", "WKT,discharge\n\"POLYGON((0 0,900 0,900 40,0 40,0 0))\",100\n");
        QCOMPARE(network.reaches.at(0)->discharge, 100);
    }

    void aLongPolygonAmongLakesIsALake() {
        QVERIFY(importCsv("lakes.csv", "WKT,name\n\"POLYGON((0 0,900 0,900 40,0 40,0 0))\",a\n")
                    .reaches.empty());
    }

    void aDiagonalStreamInAMaskIsOneWater() {
        const std::string mask =
            writeGrid("mask.asc", 40, [](int column, int row) { return column == row ? 1 : 0; });
        QCOMPARE(riversOf(importFiles({.files = {mask}, .crs = Crs()})).network().areas.size(), 1);
    }

    void undeclaredHolesAreHoles() {
        const auto dem = openDem(
            {{writeGrid("holes.asc", 9, [](int column, int) { return column == 4 ? -999 : 50; })}},
            Crs());
        QVERIFY(std::ranges::none_of(dem->read({{0, 90}, 5, 18, 18}).values,
                                     [](float height) { return height < 49; }));
    }

    void aRawHeightmapIsRead() {
        const DemSettings raw{
            {scratch_.write("a&b.r16", std::string(2UL * 16 * 16, '\x80'))}, 0, 160, 100};
        CHECK_NEAR(openDem(raw, Crs())->read({{40, 80}, 10, 1, 1}).at(0, 0), 100.0 * 0x8080 / 65535,
                   1e-3);
    }

    void aNewDemDropsTheOldOnesUnit() {
        const std::string flat = writeGrid("flat.asc", 4, [](int, int) { return 5; });
        const Document inFeet = importFiles({.dem = {{flat}, 0.3048}});
        QCOMPARE(setDem(inFeet, {{flat}}).node("terrain").get<double>("height_unit"), 0);
    }

    void aWaterfallStaysSteep() {
        std::vector<ProfileSample> samples;
        for (int along = 0; along < 400; along += 5) {
            samples.push_back({1.0 * along, along < 200 ? 160.0 : 100.0, 40});
        }
        const std::vector<double> levels = fallingProfile(samples);
        CHECK_NEAR(levels[39] - levels[40], 60, 4);
    }
};

THALWEG_TEST(PublishersTest)
#include "publishers_test.moc"
