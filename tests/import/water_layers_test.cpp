// Which layers and features of a file are water, and files as other programs save them.

#include "base/text.h"
#include "import/feature_classes.h"
#include "import/import.h"
#include "project/river_edits.h"
#include "support/checks.h"
#include "support/files.h"

#include <cpl_conv.h>

using namespace thalweg;

namespace {

constexpr const char* someLine = "\"LINESTRING(0 0,500 0)\"";

std::string squareAt(int north) {
    return fmt::format("\"POLYGON((0 {0},90 {0},90 {1},0 {1},0 {0}))\"", north, north + 90);
}

RiverNetwork networkIn(std::vector<std::filesystem::path> files,
                       std::vector<std::string> layers = {}) {
    return riversOf(
               importFiles({.files = std::move(files), .layers = std::move(layers), .crs = Crs()}))
        .network();
}

} // namespace

class WaterLayersTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    void addLayer(const std::string& file, const std::string& layer, const std::string& type,
                  const std::string& rows) const {
        convertVectors(scratch_.write("layer.csv", "WKT,id\n" + rows), scratch_ / file,
                       fmt::format("-append -nln {} -nlt {}", layer, type));
    }

private Q_SLOTS:
    void basinsAreLandButMeritsRiversAreWater() {
        for (const char* name :
             {"RiverBasins", "drainage_areas", "River_Basin_Districts", "hybas_eu",
              "stream_subbasins", "StreamBuffer", "river_floodplain", "WaterManagementAreas",
              "cat_pfaf_74_MERIT_Hydro_v07_Basins_v01"}) {
            QVERIFY2(roleOfLayer(name, false) == LayerRole::NotWater, name);
        }
        QCOMPARE(roleOfLayer("riv_pfaf_74_MERIT_Hydro_v07_Basins_v01", true), LayerRole::Water);
        QCOMPARE(roleOfLayer("Rhine_basin_lakes", false), LayerRole::Water);
        QCOMPARE(roleOfLayer("river_banks", true), LayerRole::NotWater);
        QCOMPARE(roleOfLayer("drainage", true), LayerRole::Water);
        QCOMPARE(roleOfLayer("water_mains", true), LayerRole::NotWater);
        QCOMPARE(roleOfLayer("main_rivers", true), LayerRole::Water);
        addLayer("hydro.gpkg", "River_Net_l", "LINESTRING", someLine + std::string(",1\n"));
        addLayer("hydro.gpkg", "RiverBasins", "POLYGON", squareAt(100) + ",1\n");
        QVERIFY(networkIn({scratch_ / "hydro.gpkg"}).areas.empty());
    }

    void anEmptyLayerOrFileGivesWayToAFullOne() {
        addLayer("site.gpkg", "rivers", "LINESTRING", "");
        addLayer("site.gpkg", "survey", "LINESTRING", someLine + std::string(",1\n"));
        addLayer("lakes.gpkg", "lakes", "POLYGON", "");
        QCOMPARE(networkIn({scratch_ / "lakes.gpkg", scratch_ / "site.gpkg"}).reaches.size(), 1);
        CHECK_CONTAINS(errorOf([&] { networkIn({scratch_ / "lakes.gpkg"}); }), "is empty");
    }

    void aDrawingsLayersAreLayers() {
        const std::string drawing = convertVectors(
            scratch_.write("site.csv", fmt::format("WKT,Layer\n{},RIVER\n"
                                                   "\"LINESTRING(0 50,500 50)\",ROAD\n"
                                                   "\"LINESTRING(0 70,500 70)\",0\n"
                                                   "\"LINESTRING(0 99,90 99,90 190,0 99)\",POND\n",
                                                   someLine)),
            scratch_ / "site.dxf", "-select Layer");
        const RiverNetwork water = networkIn({drawing});
        QCOMPARE(water.reaches.size(), 1);
        QCOMPARE(water.areas.size(), 1);
        QCOMPARE(networkIn({drawing}, {"road"}).reaches.at(0)->points.front().y, 50);
    }

    void onlyAKnownSchemasKnownWaterIsWater() {
        const std::vector<std::pair<std::string, std::vector<std::string>>> schemas{
            {"subtype,class",
             {"lake,lake", "physical,cape", "physical,shoal", "human_made,swimming_pool",
              "water,novelty"}},
            {"FType,FCode",
             {"390,39004", "364,36400", "484,48400", "568,56800", "436,43608", "999,99900"}},
            {"FTYPE,COMID", {"LakePond,1", "Foreshore,2", "Special Use Zone,3"}},
            {"FCode,ReachCode", {"39004,1", "46600,2"}}};
        for (const auto& [columns, rows] : schemas) {
            std::string text = "WKT," + columns + '\n';
            for (int row = 0; row < std::ssize(rows); ++row) {
                text += squareAt(100 * row) + ',' + rows[row] + '\n';
            }
            const RiverNetwork water = networkIn({scratch_.write("water.csv", text)});
            QVERIFY2(water.areas.size() == 1 && boundsOf(water).low.y == 0, columns.c_str());
        }
    }

    void openStreetMapOpensAsOverpassAndJosmSaveIt() {
        const std::string river = R"(<tag k="waterway" v="river"/><tag k="name" v="A &amp; B"/>)";
        for (
            const std::string& body :
            {R"(<way id="9"><nd ref="2"/><nd ref="1"/>)" + river +
                 R"(</way><node id="2" lat="45" lon="7"/><node id="1" lat="45.01" lon="7"/>)",
             R"(<way id="9"><nd ref="2" lat="45" lon="7"/><nd ref="1" lat="45.01" lon="7"/>)" +
                 river + "</way>",
             R"(<node id="-1" lat="45" lon="7"/><node id="-2" lat="45.01" lon="7"/>)"
             R"(<node id="5" lat="45" lon="7.1"/><way id="-3"><nd ref="-1"/><nd ref="-2"/>)" +
                 fmt::format(
                     R"({0}</way><way id="4" action="delete"><nd ref="5"/><nd ref="-2"/>{0}</way>)",
                     river)}) {
            const RiverNetwork water = networkIn({scratch_.write(
                "map.osm",
                fmt::format(R"(<?xml version="1.0"?><osm version="0.6">{}</osm>)", body))});
            QCOMPARE(water.reaches.size(), 1);
            QCOMPARE(water.reaches[0]->name, "A & B");
            CHECK_NEAR(boundsOf(water).size().y, 1111, 2);
        }
    }

    void overpassJsonOpens() {
        const std::string river = R"({"type": "way", "id": 9000000000, "nodes": [2, 1],)"
                                  R"( "tags": {"waterway": "river", "name": "A & B"})";
        for (const std::string& rest :
             {std::string(R"(}, {"type": "node", "id": 2, "lat": 45.0000001, "lon": 7},)"
                          R"({"type": "node", "id": 1, "lat": 45.0100001, "lon": 7})"),
              std::string(
                  R"(, "geometry": [null, {"lat": 45, "lon": 7}, {"lat": 45.01, "lon": 7}]})")}) {
            const RiverNetwork water = networkIn({scratch_.write(
                "map.json", fmt::format(R"({{"generator": "Overpass API", "elements": [{}{}]}})",
                                        river, rest))});
            QCOMPARE(water.reaches.size(), 1);
            QCOMPARE(water.reaches[0]->name, "A & B");
            CHECK_NEAR(boundsOf(water).size().y, 1111, 2);
        }
    }

    void aCsvMayStartWithATitleOrASeparatorLine() {
        for (const char* start :
             {"sep=;\r\n", "Rivers, as surveyed\n\n", "\xEF\xBB\xBFsep=;\nRivers;\n"}) {
            const std::string file =
                scratch_.write("rivers.csv", fmt::format("{}WKT;width\n{};12\n", start, someLine));
            QCOMPARE(networkIn({file}).reaches.at(0)->width, 12);
        }
    }

    void aCsvIsReadFromAnArchive() {
        const std::string file =
            scratch_.write("rivers.csv", fmt::format("WKT,width\n{},12\n", someLine));
        const std::string zip = toText(scratch_ / "rivers.zip");
        CPLCopyFile(("/vsizip/" + zip + "/rivers.csv").c_str(), file.c_str());
        CPLCopyFile(("/vsigzip/" + file + ".gz").c_str(), file.c_str());
        for (const std::string& archive : {zip, file + ".gz"}) {
            QCOMPARE(networkIn({archive}).reaches.at(0)->width, 12);
        }
    }

    void aCodePageIsAskedForAndThenUsed() {
        const std::string table = scratch_.write(
            "volga.csv", fmt::format("WKT,name\n{},\xC2\xEE\xEB\xE3\xE0\n", someLine));
        const std::string shapes = convertVectors(
            scratch_.write("utf8.csv", fmt::format("WKT,name\n{},Волга\n", someLine)),
            scratch_ / "volga.shp", "-lco ENCODING=CP1251");
        std::filesystem::remove(scratch_ / "volga.cpg");
        for (const std::string& file : {table, shapes}) {
            ImportOptions options{.files = {file}, .crs = Crs()};
            CHECK_CONTAINS(riversOf(importFiles(options)).record().problems.at(0).message,
                           "--encoding");
            options.codePage = "CP1251";
            QCOMPARE(riversOf(importFiles(options)).network().reaches.at(0)->name, "Волга");
            options.codePage = "no such";
            CHECK_CONTAINS(errorOf([&] { importFiles(options); }), "not a known code page");
        }
    }

    void aFormatThatIsNotReadIsNamed() {
        for (const auto& [name, format] :
             {std::pair("a.fbx", "Export it as glTF"), std::pair("a.svg", "SVG"),
              std::pair("a.parquet", "GeoParquet"),
              std::pair("a.unheard", "no format that Thalweg reads")}) {
            const std::string message =
                errorOf([&] { networkIn({scratch_.write(name, "v 0 0 0\n")}); });
            CHECK_CONTAINS(message, format);
            QVERIFY(message.find("damaged") == std::string::npos);
        }
    }
};

THALWEG_TEST(WaterLayersTest)
#include "water_layers_test.moc"
