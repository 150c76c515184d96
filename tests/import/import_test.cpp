#include "base/text.h"
#include "geometry/polyline.h"
#include "import/import.h"
#include "import/numbers.h"
#include "project/river_edits.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/networks.h"
#include "values/values.h"

using namespace thalweg;

namespace {

/// Empty if the document holds `confluenceReaches`, wherever its origin is.
std::string differenceFromConfluence(const Document& document) {
    const Hydraulics found = solveHydraulics(riversOf(document).network());
    const std::vector<Reach> expected = confluenceReaches();
    for (std::size_t index = 0; index < 3 && found.flows.size() == 3; ++index) {
        const Polyline& points = found.network.reaches[index]->points;
        if (distance(points.back() - points.front(),
                     expected[index].points.back() - expected[index].points.front()) > 0.1 ||
            std::abs(found.flows[index].discharge.out - *expected[index].discharge) > 0.01 ||
            std::abs(found.flows[index].width - *expected[index].width) > 0.01) {
            return fmt::format("reach {} differs", index);
        }
    }
    return found.flows.size() == 3 ? "" : "the count differs";
}

ReadNumbers readWidths(std::vector<std::string_view> values) {
    return readNumbers({Quantity::Width,
                        standardUnit(Quantity::Width),
                        std::move(values),
                        {},
                        [](std::size_t, double value) {
                            return value < 1e4;
                        }});
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::string rivers_ = scratch_.write("rivers.geojson", geoJsonOf(confluenceReaches()).dump());

    std::string convert(const std::string& name, const std::string& arguments) const {
        return convertVectors(rivers_, scratch_ / name, arguments);
    }

    static std::string refusal(const ImportOptions& options) {
        return errorOf([&] { importFiles(options); });
    }

private Q_SLOTS:
    void everyFormatAndCrsGivesTheSameNetwork() {
        for (const auto& [name, arguments] :
             {std::pair("a.shp", ""),
              {"b.gpkg", "-t_srs EPSG:3857 -nlt MULTILINESTRING -dim XYZM"},
              {"c.kml", "-t_srs EPSG:4326"},
              {"d.gdb", "-f OpenFileGDB"},
              {"e.shp.zip", ""},
              {"f.csv", "-t_srs EPSG:4326 -lco GEOMETRY=AS_WKT -lco SEPARATOR=SEMICOLON"},
              {"g.shp", "-t_srs \"+proj=utm +zone=32 +datum=WGS84 +units=us-ft\""},
              {"h.gpkg", "-sql \"select discharge * 35.31467 as Flow_CFS, width / 0.3048 as "
                         "WIDTH_FT from rivers\""}}) {
            const Document document = importFiles({.files = {convert(name, arguments)}});
            QCOMPARE(name + differenceFromConfluence(document), name);
            QCOMPARE(document.crs, "EPSG:32632");
        }
    }

    void openStreetMapGivesItsWaterAndNothingElse() {
        const std::string path =
            scratch_.write("town.osm", R"(<?xml version="1.0"?><osm version="0.6">
<node id="1" lon="9.000" lat="45.000"/><node id="2" lon="9.002" lat="45.000"/><node id="3" lon="9.003" lat="45.000"/>
<node id="4" lon="9.000" lat="45.002"/><node id="5" lon="9.001" lat="45.002"/><node id="6" lon="9.001" lat="45.003"/>
<way id="1"><nd ref="1"/><nd ref="2"/><tag k="waterway" v="stream"/><tag k="width" v="3,5 m"/></way>
<way id="2"><nd ref="2"/><nd ref="3"/><tag k="waterway" v="stream"/><tag k="tunnel" v="culvert"/></way>
<way id="3"><nd ref="1"/><nd ref="4"/><tag k="highway" v="path"/></way>
<way id="4"><nd ref="2"/><nd ref="5"/><tag k="waterway" v="dam"/></way>
<way id="5"><nd ref="4"/><nd ref="5"/><nd ref="6"/><nd ref="4"/><tag k="natural" v="water"/></way></osm>)");
        const RiverNetwork network = riversOf(importFiles({.files = {path}})).network();
        QCOMPARE(network.reaches.size(), 2U);
        QCOMPARE(network.reaches[0]->width, 3.5);
        QVERIFY(network.reaches[1]->culvert);
        QCOMPARE(network.areas.size(), 1U);
    }

    void layersAreChosenByNameOrTheChoiceIsOffered() {
        convert("many.gpkg", "-nln Alpha");
        const std::string path = convert("many.gpkg", "-update -nln Beta");
        CHECK_CONTAINS(refusal({.files = {path}}), "--layer from: Alpha, Beta");
        QCOMPARE(differenceFromConfluence(importFiles({.files = {path}, .layers = {"beta"}})), "");
        convert("many.gpkg", "-update -nln RiverCrossSections");
        convert("many.gpkg", "-update -nln basin_streams");
        const Document document = importFiles({.files = {path}});
        CHECK_CONTAINS(joined(riversOf(document).record().sources),
                       "left out Alpha, Beta, RiverCrossSections");
    }

    void numbersAreReadAsPeopleTypeThem() {
        using Values = std::vector<std::optional<double>>;
        QCOMPARE(readWidths({"1,5", "1,250", "10 ft", "1 200,5", "", "n/a"}).values,
                 (Values{1.5, 1.25, 3.048, 1200.5, {}, {}}));
        QCOMPARE(readWidths({"1,250", "2.5e1"}).values, (Values{1250, 25}));
        QCOMPARE(readWidths({"18,000"}).values, Values{18});
        QCOMPARE(readWidths({"7", "1,250"}).ambiguous, 1U);
        QCOMPARE(readWidths({"7", "wide"}).unreadable, std::vector<std::size_t>{1});
    }

    void aMissingCrsIsAskedForAndMayBeNone() {
        const std::string path = convert("bare.shp", "");
        std::filesystem::remove(scratch_ / "bare.prj");
        CHECK_CONTAINS(refusal({.files = {path}}), "--crs");
        QCOMPARE(importFiles({.files = {path}, .crs = Crs::parse("EPSG:25832")}).crs, "EPSG:25832");
        const Document unplaced = importFiles({.files = {path}, .crs = Crs()});
        QCOMPARE(unplaced.crs, "");
        QCOMPARE(differenceFromConfluence(unplaced), "");
    }

    void brokenFilesNameTheirCause() {
        const std::string noIndex = convert("no_index.shp", "");
        std::filesystem::remove(scratch_ / "no_index.shx");
        const std::string noTable = convert("no_table.shp", "");
        std::filesystem::remove(scratch_ / "no_table.dbf");
        const auto cutShort = [&](const std::string& name) {
            std::string path = convert(name, "");
            std::filesystem::resize_file(path, std::filesystem::file_size(path) * 3 / 4);
            return path;
        };
        for (const auto& [path, cause] :
             {std::pair(noIndex, ".shx file is missing"),
              {noTable, ".dbf file is missing"},
              {cutShort("cut.shp"), "cut short"},
              {cutShort("cut.gpkg"), "cut short"},
              {cutShort("cut.geojson"), "cut short"},
              {convert("nothing.gpkg", "-where width<0"), "empty"},
              {scratch_.write("nan.geojson",
                              R"({"type": "LineString", "coordinates": [[9, 45], [NaN, 45]]})"),
               "not a finite number"},
              {scratch_.write("world.geojson",
                              R"({"type": "LineString", "coordinates": [[-100, 5], [100, 45]]})"),
               "--clip"}}) {
            const std::string message = refusal({.files = {path}});
            CHECK_CONTAINS(message, cause);
            CHECK_CONTAINS(message, toText(toPath(path).filename()));
        }
        CHECK_CONTAINS(refusal({.files = {rivers_}, .width = {"breadth"}}), "discharge, width");
    }

    void aMaskGivesWaterAreas() {
        const std::string lake = scratch_.write(
            "lake.geojson", geoJsonOf({}, {{circle({0, 0}, 100), circle({0, 0}, 30)}}).dump());
        const std::string mask = toText(scratch_ / "mask.tif");
        QCOMPARE(runProgram("gdal_rasterize",
                            {"-burn", "255", "-ot", "Byte", "-tr", "4", "4", lake, mask})
                     .status,
                 0);
        const RiverNetwork network = riversOf(importFiles({.files = {mask}})).network();
        QCOMPARE(network.areas.size(), 1U);
        CHECK_NEAR(areaOf(network.areas[0]->polygon),
                   16.0 * std::ranges::count(Image(mask).bands[0].values, 255), 20);
        CHECK_NEAR(perimeterOf(network.areas[0]->polygon[0]), 628, 20);
    }
};

THALWEG_TEST(ImportTest)
#include "import_test.moc"
