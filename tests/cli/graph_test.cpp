#include "base/text.h"
#include "gis/raster_writer.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/networks.h"

using namespace thalweg;
using nlohmann::json;

class GraphTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::string project_ = scratch_ / "both.thalweg";

    std::string writeBrook(double discharge) const {
        return scratch_.write("brook.geojson",
                              geoJsonOf({reachOf({{280, 150}, {300, 5}}, discharge, 5)}).dump());
    }

    std::string writeFlatDem(const std::string& name, Window window, float height) const {
        window.northWest += utmOffset;
        writeGeoTiff(scratch_ / name, {window, Crs::parse("EPSG:32632"), {"height"}, "m"},
                     Raster(window.columns, window.rows, height));
        return scratch_ / name;
    }

    static double outflowOf(const std::string& project, std::vector<std::string> words = {}) {
        words.insert(words.begin(), {"info", project, "--json", "--gauge", "500380", "5000040",
                                     "500380", "4999960"});
        return json::parse(runThalweg(words).output)["gauges"][0];
    }

private Q_SLOTS:
    void initTestCase() {
        runThalweg(
            {"import", scratch_.write("rivers.geojson", geoJsonOf(confluenceReaches()).dump()),
             "--dem", writeFlatDem("coarse.tif", {{-200, 400}, 10, 80, 80}, 100), "-o", project_});
        QCOMPARE(runThalweg({"import", project_, writeBrook(4), "-o", project_}).status, 0);
    }

    void aSecondFileIsMergedAndCanBeReadAgain() {
        CHECK_NEAR(outflowOf(project_), 34, 0.1);
        writeBrook(7);
        runThalweg({"reimport", project_, "-o", scratch_ / "first.thalweg"});
        CHECK_NEAR(outflowOf(scratch_ / "first.thalweg"), 34, 0.1);
        runThalweg({"reimport", project_, "--node", "rivers2", "-o", scratch_ / "second.thalweg"});
        CHECK_NEAR(outflowOf(scratch_ / "second.thalweg"), 37, 0.1);
    }

    void anEditNamesItsNode() {
        const std::string edits = scratch_.write(
            "edits.json",
            R"([{"edit": "delete", "node": "rivers2", "reaches": [[500290, 5000077]]}])");
        CHECK_NEAR(outflowOf(project_, {"--edits", edits}), 30, 0.1);
    }

    void lidarIsLaidOverACoarseDem() {
        const std::string lidar = writeFlatDem("lidar.tif", {{40, 360}, 1, 200, 200}, 104);
        runThalweg({"bake", project_, "--dem-over", lidar, "--preset", "gis", "--pixel-size", "8",
                    "-o", scratch_ / "laid"});
        const Image ground(scratch_ / "laid/terrain.tif");
        CHECK_NEAR(ground.at(utmOffset + Point{140, 260}), 104, 1e-3);
        CHECK_NEAR(ground.at(utmOffset + Point{65, 260}), 102, 1);
        CHECK_NEAR(ground.at(utmOffset + Point{20, 260}), 100, 1e-3);
    }

    void eachExportNodeIsBaked() {
        const auto bakeInto = [&](const std::string& folder, std::vector<std::string> words) {
            words.insert(words.begin(), {"bake", project_, "--add", "export", "--set",
                                         "export2.preset=gis", "-o", scratch_ / folder});
            return runThalweg(words);
        };
        bakeInto("all", {});
        QCOMPARE(json::parse(readText(scratch_ / "all/manifest.json"))["preset"].get<std::string>(),
                 "flowmap");
        bakeInto("one", {"--node", "export2"});
        QVERIFY(contentsOf(scratch_ / "one").contains("velocity.tif"));
        QVERIFY(contentsOf(scratch_ / "one") == contentsOf(scratch_ / "all/export2"));
        CHECK_CONTAINS(bakeInto("none", {"--node", "foam"}).errors, "of type export");
        CHECK_CONTAINS(bakeInto("none", {"--set", "export2.preset=gsi"}).errors, "no preset");
        QVERIFY(!std::filesystem::exists(scratch_ / "none"));
    }

    void theSettingOfAMissingPluginIsKept() {
        json saved = json::parse(readText(project_));
        const auto node = std::ranges::find(saved["nodes"], "export",
                                            [](const json& each) { return each["id"]; });
        (*node)["parameters"]["quality"] = 3;
        runThalweg({"import", scratch_.write("plugin.thalweg", saved.dump()), "-o",
                    scratch_ / "again.thalweg"});
        CHECK_CONTAINS(readText(scratch_ / "again.thalweg"), "\"quality\": 3");
    }
};

THALWEG_TEST(GraphTest)
#include "graph_test.moc"
