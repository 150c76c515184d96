#include "base/angles.h"
#include "geometry/contour.h"
#include "import/import.h"
#include "level/level_doubts.h"
#include "project/ground_edits.h"
#include "project/river_edits.h"
#include "repair/coastlines.h"
#include "support/checks.h"
#include "support/networks.h"
#include "support/valleys.h"

using namespace thalweg;

namespace {

/// The valley's floor passes 0 at x = 400.
double drownedValley(Point place) {
    return valleyFalling(0.02)(place) - 92;
}

Problem problemOfKind(const Evaluated& water, const std::string& kind) {
    const Problems& all = water.world.water->problems;
    const auto found = std::ranges::find(all, kind, &Problem::kind);
    return found == all.end() ? Problem() : *found;
}

/// A way of OpenStreetMap XML. Its points are thousandths of a degree from 7° E, 45° N.
std::string osmWay(int id, const Polyline& points, const std::map<std::string, std::string>& tags) {
    std::string text = fmt::format(R"(<way id="{}">)", id);
    for (const Point point : points) {
        text += fmt::format(R"(<nd ref="{}" lon="{}" lat="{}"/>)",
                            std::llround(1e7 + 1e5 * point.x + 100 * point.y), 7 + point.x / 1000,
                            45 + point.y / 1000);
    }
    for (const auto& [key, value] : tags) {
        text += fmt::format(R"(<tag k="{}" v="{}"/>)", key, value);
    }
    return text + "</way>";
}

} // namespace

class LakesAndSeasTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private Q_SLOTS:
    void aTracedShoreIsTheContour() {
        const auto ring = [](Point point) {
            return 3 - std::abs(norm(point) - 7);
        };
        const auto shores = traceShores(ring, {{7, 0}}, 0.25, 100'000).value();
        QCOMPARE(shores.size(), 1);
        QCOMPARE(shores[0].size(), 2);
        CHECK_NEAR(areaOf(shores[0]), fullTurn / 2 * (100 - 16), 1);
        QVERIFY(!traceShores(ring, {{7, 0}}, 0.25, 100));
    }

    void aHollowIsFilledAndItsShoreIsNotCarved() {
        const Document dry = valleyProject(scratch_, valleyWithCrater);
        const Document full = withScript(dry, R"({"edit": "fill-lake", "at": [310, 100]})");
        CHECK_NEAR(Gauged(full).levelAt({300, 100}), 110, 0.05);
        const Document halved = withScript(
            full, R"({"edit": "describe-lake", "at": [300, 100], "level": 108, "name": "Tarn"})");
        const WaterArea& lake = *riversOf(halved).network().areas.at(0);
        QCOMPARE(lake.name, "Tarn");
        CHECK_NEAR(areaOf(lake.polygon), fullTurn / 2 * 400, 10);
        const Gauged water(halved);
        CHECK_NEAR(water.depthAt({310, 100}), 1, 0.03);
        for (const double x : {310, 319, 321, 330}) {
            CHECK_NEAR(water.groundAt({x, 100}), valleyWithCrater({x, 100}), 0.005);
        }
        CHECK_CONTAINS(errorOf([&] {
                           withScript(dry,
                                      R"({"edit": "fill-lake", "at": [300, 100], "level": 111})");
                       }),
                       "110.00");
        CHECK_CONTAINS(
            errorOf([&] { withScript(dry, R"({"edit": "fill-lake", "at": [300, 20]})"); }),
            "no hollow");
    }

    void aLakeHasTheLevelAndTheDepthThatItIsGiven() {
        const Document drawn = editRivers(valleyProject(scratch_, valleyFalling(0.004)),
                                          DrawArea{circle(utmOffset + Point{400, 0}, 50)});
        for (const double level : {98.0, 99.3}) {
            const Gauged water(withScript(
                drawn,
                fmt::format(
                    R"({{"edit": "describe-lake", "at": [400, 0], "level": {}, "depth": 7}})",
                    level)));
            CHECK_NEAR(water.levelAt({400, 20}), level, 1e-4);
            CHECK_NEAR(water.depthAt({400, 0}), 7, 0.35);
            QCOMPARE_GE(water.levelAt({330, 0}), level);
            QCOMPARE_LE(water.levelAt({470, 0}), level);
        }
    }

    void aLineBelowZeroIsOfferedASeaIntoWhichItFades() {
        const Document document =
            valleyProject(scratch_, drownedValley, {reachOf({{10, 0}, {470, 0}}, 6, 14)});
        const Problem doubt = problemOfKind(Evaluated(document), belowSeaLevelKind);
        QCOMPARE(cureNameOf(doubt), std::string("Add sea"));
        Evaluator evaluator;
        const Gauged sea(cured(document, doubt, evaluator));
        QVERIFY(sea.problemKinds().empty());
        for (const double x : {430, 590, 650}) {
            QCOMPARE(sea.levelAt({x, 0}), 0);
        }
        CHECK_NEAR(sea.depthAt({580, 10}), -drownedValley({580, 10}), 0.1);
        CHECK_NEAR(sea.groundAt({580, 10}), drownedValley({580, 10}), 1e-4);
        QCOMPARE_GT(sea.velocityAt(utmOffset + Point{520, 10}).y, 0);
        QCOMPARE_LT(sea.speedAt({580, 0}), 0.15 * sea.speedAt({380, 0}));
    }

    void aLineThatMissesItsValleyIsOfferedItsFloor() {
        const Document document =
            valleyProject(scratch_, valleyFalling(0.01), {reachOf({{10, 60}, {590, 60}}, 2, 8)});
        Evaluator evaluator;
        const Problem doubt = problemOfKind(Evaluated(document), offValleyKind);
        QCOMPARE(cureNameOf(doubt), std::string("Move to valley"));
        const Document moved = cured(document, doubt, evaluator);
        for (const Point point : riversOf(moved).network().reaches[0]->points) {
            CHECK_NEAR(point.y, utmOffset.y, 2);
        }
        QVERIFY(Evaluated(moved).problemKinds().empty());
    }

    void coastlinesEncloseTheSeaOnTheirRight() {
        const Box box{{0, 0}, {100, 100}};
        const auto areaBeside = [&](const std::vector<Polyline>& coasts) {
            const std::vector<Polygon> sea = seaBeside(coasts, box);
            return std::transform_reduce(sea.begin(), sea.end(), 0.0, std::plus(), areaOf);
        };
        CHECK_NEAR(areaBeside({{{30, 50}, {30, 150}}, {{30, -10}, {30, 50}}}), 7000, 1e-3);
        CHECK_NEAR(areaBeside({{{30, 90}, {30, 20}}}), 3000, 1e-3);
        CHECK_NEAR(areaBeside({{{30, -9}, {30, 109}}, {{80, 109}, {80, -9}}}), 5000, 1e-3);
        CHECK_NEAR(areaBeside({{{10, 10}, {30, 10}, {30, 30}, {10, 30}, {10, 10}}}), 9600, 1e-3);
    }

    void openStreetMapGivesWeirsDamsAqueductsAndTheSea() {
        const std::string ways =
            osmWay(1, {{0, 0}, {5, 0}, {10, 0}, {20, 0}}, {{"waterway", "river"}}) +
            osmWay(2, {{10, -1}, {10, 0}, {10, 1}}, {{"waterway", "weir"}, {"height", "1,5 m"}}) +
            osmWay(3, {{2, -1}, {5, -1}, {5, 1}, {2, 1}, {2, -1}},
                   {{"natural", "water"}, {"water", "reservoir"}}) +
            osmWay(4, {{5.1, -1}, {5.1, 1}}, {{"waterway", "dam"}}) +
            osmWay(5, {{15, 2}, {15, -2}}, {{"waterway", "canal"}, {"bridge", "aqueduct"}}) +
            osmWay(6, {{20.05, -30}, {20.05, 30}}, {{"natural", "coastline"}});
        const Document document = importFiles(
            {.files = {scratch_.write("map.osm", R"(<?xml version="1.0"?><osm version="0.6">)" +
                                                     ways + "</osm>")}});
        const RiverNetwork& network = riversOf(document).network();
        QCOMPARE(network.structures.size(), 2);
        QCOMPARE(
            std::ranges::find(network.structures, StructureKind::Weir, &Structure::kind)->height,
            1.5);
        QCOMPARE(std::ranges::count(network.structures, StructureKind::Dam, &Structure::kind), 1);
        QCOMPARE(std::ranges::count_if(network.reaches, &Reach::isAqueduct), 1);
        const Evaluated water(document);
        const Course river =
            std::ranges::max(water.world.water->field.layout().courses, {}, &Course::last);
        QCOMPARE(river.outlet, Outlet::LakeSurface);
        QCOMPARE(network.areas.back()->kind, AreaKind::Sea);
        QCOMPARE(river.structures.size(), 2);
    }

    void nhdGivesDamsAndTheSea() {
        for (const auto& [layer, type, row] :
             {std::tuple("NHDFlowline", "LINESTRING", "\"LINESTRING(0 0,900 0)\",460,46006"),
              {"NHDLine", "LINESTRING", "\"LINESTRING(300 -20,300 20)\",343,34306"},
              {"NHDArea", "POLYGON",
               "\"POLYGON((900 -9000,9000 -9000,9000 9000,900 9000,900 -9000))\",445,44500"}}) {
            convertVectors(scratch_.write("layer.csv", std::string("WKT,FType,FCode\n") + row),
                           scratch_ / "nhd.gpkg",
                           fmt::format("-append -nln {} -nlt {}", layer, type));
        }
        const Document document = importFiles({.files = {scratch_ / "nhd.gpkg"}, .crs = Crs()});
        const RiverNetwork& network = riversOf(document).network();
        CHECK_NEAR(distance(network.structures.at(0).position, {300, 0}), 0, 1e-6);
        QCOMPARE(network.areas.at(0)->kind, AreaKind::Sea);
        QCOMPARE_LT(boundsOf(network).size().x, 1500);
    }
};

THALWEG_TEST(LakesAndSeasTest)
#include "lakes_and_seas_test.moc"
