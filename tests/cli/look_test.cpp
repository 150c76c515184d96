#include "document/project_file.h"
#include "nodes/node_types.h"
#include "support/checks.h"
#include "support/glb.h"
#include "support/networks.h"
#include "support/valleys.h"

#include <QTest>

using namespace thalweg;
using nlohmann::json;

class LookTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;

    Scratch scratch_;
    std::string project_ = scratch_ / "valley.thalweg";

    Outcome run(const std::string& preset, Words words) const {
        words.insert(words.begin(),
                     {"bake", project_, "-o", scratch_ / preset, "--preset", preset, "--pixel-size",
                      "1", "--set", "look.woods=0", "--set", "export.terrain_size=513"});
        return runThalweg(words);
    }

    /// Returns the manifest.
    json bake(const std::string& preset, const Words& words = {}) const {
        const Outcome outcome = run(preset, words);
        return outcome.status == 0 ? json::parse(readText(scratch_ / preset / "manifest.json"))
                                   : json(outcome.errors);
    }

    static json parameterOf(const json& manifest, const std::string& name) {
        const json& all = manifest.at("look").at("parameters");
        return *std::ranges::find(all, name,
                                  [](const json& each) { return each["name"].get<std::string>(); });
    }

    /// Reads an image whose first and last pixels lie on the edges of an extent, from 0 to 1.
    double sampleOf(const std::string& file, const json& extent, Point place) const {
        const Raster image = Image(scratch_ / file).bands.front();
        const auto [west, south, east, north] = extent.get<std::array<double, 4>>();
        const Point point = utmOffset + place;
        return image.at(qRound((point.x - west) / (east - west) * (image.columns - 1)),
                        qRound((north - point.y) / (north - south) * (image.rows - 1))) /
               255.0;
    }

private Q_SLOTS:
    /// A brook, whose id is 2, joins the river from the north at x = 200.
    void initTestCase() {

        saveProject(valleyProject(scratch_, valleyFalling(0.002),
                                  {reachOf({{10, 0}, {200, 0}}, 6, 14),
                                   reachOf({{150, 80}, {200, 0}}, 2, 6),
                                   reachOf({{200, 0}, {590, 0}}, 8, 14)}),
                    project_);
    }

    void eachEngineGetsTheParameters() {
        for (const char* preset : {"threejs", "godot", "unity", "unreal"}) {
            const json manifest =
                bake(preset, {"--set", "look.preset=peat", "--set", "look.colour=0.1,0.2,0.3",
                              "--set", "look.sun_heading=90", "--set", "look.sun_elevation=30"});
            QVERIFY(parameterOf(manifest, "water_colour")["colour"] == json({0.1, 0.2, 0.3}));
            QCOMPARE(parameterOf(manifest, "clarity")["number"].get<double>(), 1.4);
            const auto [east, north, up] =
                parameterOf(manifest, "sun_direction")["vector"].get<std::array<double, 3>>();
            CHECK_NEAR(std::hypot(east - std::sqrt(0.75), north, up - 0.5), 0, 1e-9);
            for (const json& file : manifest["look"]["textures"]) {
                QCOMPARE_GE(Image(scratch_ / preset / file.get<std::string>()).window.columns, 256);
            }
        }
    }

    void aMuddyBrookKeepsToItsBank() {
        const json manifest = bake(
            "flowmap", {"--add", "look", "--set", "look2.preset=flood", "--set", "look2.reaches=2",
                        "--set", "export.outputs=looks", "--bits", "8", "--layout", "single"});
        const auto mudAt = [&](Point place) {
            return sampleOf("flowmap/looks.png", manifest.at("tiles").at(0).at("extent"), place);
        };
        QCOMPARE(mudAt({120, 0}), 0);
        QCOMPARE_GT(mudAt({175, 40}), 0.99);
        QCOMPARE_GT(mudAt({240, 5.5}), 0.8);
        QCOMPARE_LT(mudAt({240, -3}), 0.02);
        QCOMPARE_LT(mudAt({560, 5.5}), mudAt({240, 5.5}) - 0.2);
        QCOMPARE_GT(mudAt({560, -3}), 0.02);
    }

    void aHexColourIsSrgb() {
        const json colour = parameterOf(bake("threejs", {"--set", "look.colour=#FFbc00"}),
                                        "water_colour")["colour"];
        CHECK_NEAR(std::hypot(colour[0].get<double>() - 1, colour[1].get<double>() - 0.503,
                              colour[2].get<double>()),
                   0, 0.001);
    }

    void aFifthWaterIsRefused() {
        Words words;
        for (const std::string id : {"look2", "look3", "look4", "look5"}) {
            words.insert(words.end(), {"--add", "look", "--set", id + ".reaches=2"});
        }
        CHECK_CONTAINS(run("threejs", words).errors, "look5 is one too many");
    }

    void aUsersPictureIsTheSameInAnyForm_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("conversion");
        QTest::newRow("alpha") << "own.png" << "-b 1 -b 2 -b 3 -b mask";
        QTest::newRow("16 bits") << "own.png" << "-ot UInt16 -scale 0 255 0 65535";
        QTest::newRow("jpeg") << "own.jpg" << "-co QUALITY=100";
        QTest::newRow("tiff") << "own.tif" << "-co COMPRESS=LZW";
    }

    void aUsersPictureIsTheSameInAnyForm() {
        QFETCH(const QString, name);
        QFETCH(const QString, conversion);
        // Its upper half is orange, and its lower half blue.
        std::string pixels = "P6 100 60 255\n";
        for (int pixel = 0; pixel < 100 * 60; ++pixel) {
            pixels += pixel < 100 * 30 ? "\xc8\x78\x1e" : "\x28\x5a\xc8";
        }
        const std::string file =
            convertRaster(scratch_.write("own.ppm", pixels), scratch_ / name.toStdString(),
                          conversion.toStdString());
        const json manifest = bake(
            "flowmap", {"--set", "look.bed_texture=" + file, "--set", "export.outputs=ground"});
        const Image bed(scratch_ / "flowmap" /
                        manifest.at("look")["textures"]["bed_texture"].get<std::string>());
        CHECK_NEAR(bed.bands[0].at(256, 128), 0xc8, 2);
        CHECK_NEAR(bed.bands[1].at(256, 128), 0x78, 2);
        CHECK_NEAR(bed.bands[2].at(256, 384), 0xc8, 2);
    }

    void whatIsNoPictureIsNamed() {
        const Outcome outcome =
            run("threejs", {"--set", "look.bed_texture=" + scratch_.write("notes.png", "words")});
        QCOMPARE(outcome.status, 1);
        CHECK_CONTAINS(outcome.errors, "notes.png");
    }

    void theGroundsWeightsAddUpAndFollowTheRiver() {
        const json weights = bake("unreal", {"--set", "channel.naturalness=1"}).at("weights");
        const auto weightAt = [&](const std::string& layer, Point place) {
            return sampleOf("unreal/" + weights["files"].at(layer).get<std::string>(),
                            weights["extent"], place);
        };
        for (const double y : {0.0, 6.0, 8.0, 40.0}) {
            double sum = 0;
            for (const auto& [layer, file] : weights["files"].items()) {
                sum += weightAt(layer, {400, y});
            }
            CHECK_NEAR(sum, 1, 0.02);
        }
        QCOMPARE(weightAt("vegetation", {400, 0}), 0);
        QCOMPARE(weightAt("vegetation", {400, 40}), 1);
    }

    void wattleStandsOnTheBrushedBank() {
        const std::string script = scratch_.write(
            "wattle.json", R"([{"edit": "wattle", "at": [500400, 5000007], "radius": 6}])");
        const json manifest =
            bake("threejs", {"--add", "wattle", "--edits", script, "--set", "wattle.height=1"});
        const auto [x, y, height] = manifest.at("origin").get<std::array<double, 3>>();
        Box plan;
        double top = -infinity;
        for (const SceneTriangle& triangle : trianglesInGlb(scratch_ / "threejs/wattle.glb", "")) {
            for (const ScenePoint& corner : triangle) {
                plan.add(corner.position + Point{x, y} - utmOffset);
                top = std::max(top, corner.height + height);
            }
        }
        CHECK_NEAR(plan.low.x, 394, 0.6);
        CHECK_NEAR(plan.high.x, 406, 0.6);
        CHECK_NEAR(plan.centre().y, 7, 0.4);
        CHECK_NEAR(top, Gauged(loadProject(project_, allNodeTypes())).levelAt({400, 0}) + 1, 0.15);
        for (const char* map : {"colour", "normal", "height", "opacity"}) {
            const std::string file = manifest["wattle"]["strips"][0][map];
            QCOMPARE(Image(scratch_ / "threejs" / file).window.columns, 128);
        }
    }
};

THALWEG_TEST(LookTest)
#include "look_test.moc"
