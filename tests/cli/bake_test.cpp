#include "base/text.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/networks.h"

#include <QProcess>

using namespace thalweg;
using nlohmann::json;

class BakeTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::string rivers_ = scratch_.write("rivers.geojson", geoJsonOf(confluenceReaches()).dump());

    Outcome bake(const std::string& folder, std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(),
                         {"bake", rivers_, "-o", toText(scratch_ / folder), "--pixel-size", "0.5"});
        return runThalweg(arguments);
    }

    /// The greatest difference between the decoded tiles and velocity.tif, in steps of the PNG, and
    /// the wet pixels that the tiles cover.
    std::pair<double, int> compareTiles(const std::string& folder) const {
        const Image velocity(scratch_ / "gis/velocity.tif");
        const json manifest = json::parse(readText(scratch_ / folder / "manifest.json"));
        const double top = (1 << manifest["bits"].get<int>()) - 1;
        const double maxSpeed = manifest["max_speed"];
        const int border = manifest["border"];
        std::pair<double, int> found;
        for (const json& tile : manifest["tiles"]) {
            const Image png(scratch_ / folder / tile["flow"].get<std::string>());
            const double span = tile["extent"][2].get<double>() - tile["extent"][0].get<double>();
            const Window window{{tile["extent"][0], tile["extent"][3]}, span / png.window.columns};
            for (int pixel = 0; pixel < png.window.columns * png.window.rows; ++pixel) {
                const int row = pixel / png.window.columns;
                const int column = pixel % png.window.columns;
                // Flow goes on a few pixels over the land.
                for (int band = 0; band < 2 && png.bands[2].values[pixel] > 0; ++band) {
                    const double decoded = (2 * png.bands[band].values[pixel] / top - 1) * maxSpeed;
                    const float exact = velocity.at(window.toMap(column, row), band);
                    found.first =
                        std::max(found.first, std::abs(decoded - (std::isnan(exact) ? 0 : exact)) *
                                                  top / (2 * maxSpeed));
                }
                const int inset = std::min(
                    {row, column, png.window.rows - 1 - row, png.window.columns - 1 - column});
                found.second += inset >= border && png.bands[2].values[pixel] > 0 ? 1 : 0;
            }
        }
        return found;
    }

private Q_SLOTS:
    void initTestCase() { QCOMPARE(bake("gis", {"--preset", "gis"}).status, 0); }

    void theGeoTiffsCarryTheDischarge() {
        QCOMPARE(bake("plain", {"--preset", "gis", "--set", "channel.naturalness=0"}).status, 0);
        const Image velocity(scratch_ / "plain/velocity.tif");
        const Image depth(scratch_ / "plain/depth.tif");
        const Image distance(scratch_ / "plain/distance.tif");
        double discharge = 0;
        for (const Point point : sampled(59, [](double fraction) {
                 return utmOffset + Point{350.25, 29.5 * fraction - 14.75};
             })) {
            discharge += velocity.at(point) * depth.at(point) * 0.5;
            CHECK_NEAR(distance.at(point), 11 - std::abs(point.y - utmOffset.y), 1e-3);
            QCOMPARE(depth.at(point) > 0, distance.at(point) > 0);
        }
        CHECK_NEAR(discharge, 30, 0.05);
        QVERIFY(velocity.at(utmOffset + Point{100, 100}, 1) < -0.5);
        QVERIFY(std::isnan(distance.at(utmOffset + Point{350, 100})));
        const Outcome layers =
            runProgram("ogrinfo", {"-so", "-al", toText(scratch_ / "gis/network.gpkg")});
        CHECK_CONTAINS(layers.output, "Feature Count: 3");
        CHECK_CONTAINS(layers.output, "Layer name: water");
    }

    void threadsAndTileSizeChangeNoByte() {
        QCOMPARE(bake("again", {"--preset", "gis", "--threads", "1", "--tile-size", "100"}).status,
                 0);
        QVERIFY(contentsOf(scratch_ / "again") == contentsOf(scratch_ / "gis"));
    }

    void thePngsAgreeWithTheGeoTiffAtAnyTileSize() {
        const Image depth(scratch_ / "gis/depth.tif");
        const auto wet =
            std::ranges::count_if(depth.bands[0].values, [](float value) { return value > 0; });
        for (const auto& [size, bits] : {std::pair("512", "16"), {"100", "16"}, {"37", "8"}}) {
            QCOMPARE(
                bake("tiles", {"--tile-size", size, "--set", std::string("export.bits=") + bits})
                    .status,
                0);
            const auto [steps, covered] = compareTiles("tiles");
            CHECK_NEAR(steps, 0, 0.51);
            QCOMPARE(covered, wet);
        }
    }

    void anExtentIsKeptExactly() {
        QCOMPARE(bake("part", {"--preset", "gis", "--extent", "500150.2", "4999950.1", "500250.2",
                               "5000030.1"})
                     .status,
                 0);
        const Window window = Image(scratch_ / "part/depth.tif").window;
        CHECK_NEAR(distance(window.northWest, {500150.2, 5000030.1}), 0, 1e-6);
        QCOMPARE(window.columns, 200);
        QCOMPARE(window.rows, 160);
    }

    void tooManyPixelsAreRefusedWithASizeThatFits() {
        const std::string folder = toText(scratch_ / "huge");
        const Outcome outcome =
            runThalweg({"bake", rivers_, "-o", folder, "--pixel-size", "0.001"});
        QCOMPARE(outcome.status, 1);
        CHECK_CONTAINS(outcome.errors, "--pixel-size 0.0012");
        QVERIFY(!std::filesystem::exists(folder));
    }

    void anInterruptedBakeLeavesTheEarlierOutputWhole() {
        QCOMPARE(bake("kept", {}).status, 0);
        const auto before = contentsOf(scratch_ / "kept");
        for (const bool isKilled : {true, false}) {
            if (isWindows && !isKilled) {
                continue; // Qt cannot send Ctrl+C.
            }
            QProcess process;
            process.setReadChannel(QProcess::StandardError);
            process.start(THALWEG_PROGRAM,
                          {"bake", rivers_.c_str(), "-o", toText(scratch_ / "kept").c_str(),
                           "--preset", "gis", "--pixel-size", "0.004"});
            QVERIFY(process.waitForReadyRead(60000));
            isKilled ? process.kill() : process.terminate();
            QVERIFY(process.waitForFinished(60000));
            QVERIFY(isKilled || process.exitCode() == 1);
            auto after = contentsOf(scratch_ / "kept");
            std::erase_if(after, [&](const auto& file) {
                return isKilled && file.first.starts_with(".thalweg");
            });
            QVERIFY(after == before);
        }
        QCOMPARE(bake("kept", {}).status, 0);
        QVERIFY(contentsOf(scratch_ / "kept") == before);
    }

    void aProjectBakesAsItsFilesDoAndKeepsItsPins() {
        const std::string project = toText(scratch_ / "rivers.thalweg");
        QCOMPARE(
            runThalweg({"import", rivers_, "-o", project, "--set", "export.preset=gis"}).status, 0);
        QCOMPARE(
            runThalweg({"bake", project, "-o", toText(scratch_ / "saved"), "--pixel-size", "0.5"})
                .status,
            0);
        QVERIFY(contentsOf(scratch_ / "saved") == contentsOf(scratch_ / "gis"));
        QCOMPARE(runThalweg({"import", project, "-o", project, "--pin-discharge", "500100",
                             "5000100", "25"})
                     .status,
                 0);
        QCOMPARE(
            json::parse(runThalweg({"info", project, "--json"}).output)["outlets"][0]["discharge"]
                .get<double>(),
            45.0);
    }

    void theNaturalSamplesExportTheirMaterialAndTheirBoulders() {
        for (const std::string name : {"lowland", "mountain"}) {
            QCOMPARE(runThalweg({"sample", name, "-o", scratch_ / name}).status, 0);
            const std::string project = scratch_ / name / (name + ".thalweg");
            QCOMPARE(json::parse(runThalweg({"info", project, "--json"}).output)["problems"].dump(),
                     "[]");
        }
        const std::string mountain = scratch_ / "mountain/mountain.thalweg";
        QCOMPARE(runThalweg({"bake", mountain, "-o", scratch_ / "stream", "--layout", "single",
                             "--extent", "500200", "5000270", "500264", "5000334", "--outputs",
                             "material,props"})
                     .status,
                 0);
        const json manifest = json::parse(readText(scratch_ / "stream/manifest.json"));
        CHECK_CONTAINS(readText(scratch_ / "stream/props.csv"), "\nboulder,");
        const Image material(scratch_ / "stream" /
                             manifest["tiles"][0]["material"].get<std::string>());
        QCOMPARE_GT(std::ranges::max(material.bands[0].values), 0.7 * 65535);
        const auto bare = std::ranges::count(material.bands[1].values, 65535);
        CHECK_NEAR(1.0 * bare / material.bands[1].values.size(), 0.2, 0.12);
    }

    void theSampleHasAllItsFeaturesAndNoProblem() {
        QCOMPARE(runThalweg({"sample", "valley", "-o", toText(scratch_ / "sample")}).status, 0);
        const json info = json::parse(
            runThalweg({"info", toText(scratch_ / "sample/valley.thalweg"), "--json"}).output);
        QCOMPARE(info["confluences"].get<int>(), 4);
        QCOMPARE(info["forks"].get<int>(), 2);
        QCOMPARE(info["islands"].get<int>(), 2);
        QCOMPARE(info["outlets"][0]["discharge"].get<double>() +
                     info["outlets"][1]["discharge"].get<double>(),
                 27.0);
        QCOMPARE(info["problems"].dump(), "[]");
    }

    void exitStatusTellsBadInputFromWrongUsage() {
        const Outcome missing = runThalweg({"info", "nowhere.shp"});
        QCOMPARE(missing.status, 1);
        QCOMPARE(missing.errors, "thalweg: nowhere.shp: there is no such file. Check the path.\n");
        QCOMPARE(missing.output, "");
        QCOMPARE(runThalweg({}).status, 2);
        QCOMPARE(runThalweg({"bake", rivers_}).status, 2);
        for (const auto& wrong : std::vector<std::vector<std::string>>{{"--preset", "crayon"},
                                                                       {"--solver", "magic"},
                                                                       {"--tile-size", "0"},
                                                                       {"--extent", "1", "2"},
                                                                       {"--set", "flow.x=1"},
                                                                       {"--nonsense"}}) {
            QCOMPARE(bake("never", wrong).status, 2);
        }
    }
};

THALWEG_TEST(BakeTest)
#include "bake_test.moc"
