#include "gis/png_writer.h"
#include "gis/raster_writer.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/hills.h"
#include "support/meshes.h"
#include "support/valleys.h"

using namespace thalweg;
using nlohmann::json;

class OwnTerrainTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;

    static constexpr int side = 257;
    Scratch scratch_;
    ScratchPath out_ = scratch_ / "out";
    Raster fractions_ = rasterOf(side, side, 2, [](Point place) {
        return 0.5 - 0.0002 * place.x + 0.001 * std::abs(place.y) + 0.003 * std::sin(place.y / 9);
    });
    std::string stream_ = scratch_.write(
        "stream.json",
        R"([{"edit": "draw", "points": [[20, 256], [490, 256]], "discharge": 4, "width": 10}])");

    json bake(const std::string& terrain, Words words) const {
        words.insert(words.begin(), {"bake", "--dem", scratch_ / terrain, "--dem-size", "512",
                                     "--dem-height", "100", "--edits", stream_, "-o", out_});
        if (const Outcome outcome = runThalweg(words); outcome.status != 0) {
            throw Error("{}", outcome.errors);
        }
        return json::parse(readText(out_ / "manifest.json"));
    }

    /// The stream is along the middle row.
    static void checkOnlyMiddleDiffers(const std::string& mine, const std::string& back) {
        QCOMPARE(back.size(), mine.size());
        const std::size_t third = mine.size() / 3;
        QVERIFY(back.starts_with(mine.substr(0, third)) && back.ends_with(mine.substr(2 * third)));
        QVERIFY(back != mine);
    }

    static json reachesIn(const std::string& project) {
        const json nodes = json::parse(readText(project))["nodes"];
        const auto rivers =
            std::ranges::find(nodes, "rivers", [](const json& node) { return node["id"]; });
        return rivers->value("/data/reaches"_json_pointer, json::array());
    }

    static std::string valuesIn(const std::filesystem::path& file) {
        const std::vector<float> values = Image(file).bands[0].values;
        return {reinterpret_cast<const char*>(values.data()), sizeof(float) * values.size()};
    }

private Q_SLOTS:
    void initTestCase() {
        writePng(scratch_ / "hills.png", {&fractions_, 1}, 16);
        convertRaster(scratch_ / "hills.png", scratch_ / "values.bin", "-of ENVI");
        scratch_.write("hills.r16", readText(scratch_ / "values.bin"));
    }

    void aPngComesBackWithItsGridAndItsValues() {
        const json map = bake("hills.png", {"--outputs", "heightmap"})["heightmap"];
        QVERIFY(map["range"] == json({0, 100}) && map["spacing"] == 2 && map["samples"] == side);
        checkOnlyMiddleDiffers(valuesIn(scratch_ / "hills.png"), valuesIn(out_ / "heightmap.png"));
    }

    void aRawFileComesBackRaw() {
        QVERIFY(bake("hills.r16", {"--outputs", "heightmap"})["heightmap"]["file"] ==
                "heightmap.r16");
        checkOnlyMiddleDiffers(readText(scratch_ / "hills.r16"), readText(out_ / "heightmap.r16"));
    }

    void aGeoTiffComesBackInItsPlace() {
        const ScratchPath dem = writeValleyDem(scratch_, valleyFalling(0.01));
        const std::string river =
            scratch_.write("river.geojson", geoJsonOf({valleyRiver()}).dump());
        QCOMPARE(
            runThalweg({"bake", river, "--dem", dem, "--outputs", "heightmap", "-o", out_}).status,
            0);
        checkOnlyMiddleDiffers(valuesIn(dem), valuesIn(out_ / "heightmap.tif"));
        QVERIFY(Image(out_ / "heightmap.tif").window.northWest == Image(dem).window.northWest);
    }

    void unityGetsTheSameValuesWithTheSouthRowFirst() {
        bake("hills.png", {"--preset", "unity"});
        const std::string mine = readText(scratch_ / "hills.r16");
        std::string flipped;
        for (std::size_t row = side; row-- > 0;) {
            flipped += mine.substr(2UL * side * row, 2UL * side);
        }
        checkOnlyMiddleDiffers(flipped, readText(out_ / "terrain.raw"));
    }

    void theChangeAloneHasAMask() {
        bake("hills.png", {"--outputs", "heightmap,height_change"});
        const Raster mine = Image(scratch_ / "hills.png").bands[0];
        const Raster back = Image(out_ / "heightmap.png").bands[0];
        const Raster change = readExrChannel(out_ / "height_change.exr");
        const Raster mask = Image(out_ / "height_change_mask.png").bands[0];
        QVERIFY(std::ranges::min(change.values) < -0.3);
        for (std::size_t pixel = 0; pixel < mine.values.size(); ++pixel) {
            CHECK_NEAR(change.values[pixel],
                       (back.values[pixel] - mine.values[pixel]) * 100 / 65535, 0.002);
            QCOMPARE(mask.values[pixel] > 0, change.values[pixel] != 0);
        }
    }

    void aTerrainAloneHasNoRiversForcedOnIt() {
        const std::string project = scratch_ / "bare.thalweg";
        const Words words{"import",     "--dem", scratch_ / "hills.png",
                          "--dem-size", "5120",  "--dem-height",
                          "100",        "-o",    project};
        QCOMPARE(runThalweg(words).status, 0);
        QCOMPARE(reachesIn(project).size(), 0);
        QCOMPARE(runThalweg({"import", project, "--rerun", "extract", "-o", project}).status, 0);
        json places;
        for (const json& reach : reachesIn(project)) {
            const json& points = reach["points"];
            const Point place =
                mix({points[0][0], points[0][1]}, Point{points[1][0], points[1][1]}, 0.5);
            places.push_back({place.x, place.y});
        }
        QVERIFY(!places.empty());
        const std::string edits = scratch_.write(
            "delete.json", json::array({{{"edit", "delete"}, {"reaches", places}}}).dump());
        QCOMPARE(runThalweg({"import", project, "--edits", edits, "-o", project}).status, 0);
        CHECK_CONTAINS(
            runThalweg({"bake", project, "--set", "terrain.height_range=90", "-o", out_}).errors,
            "no water");
    }

    void meshesAreTheTerrainAndTheOutline() {
        const auto valley = [](Point at) {
            const Point place{300 * at.x, 100 * at.y - 50};
            return Vector3{static_cast<float>(place.x), static_cast<float>(place.y),
                           static_cast<float>(valleyFalling(0.01)(place))};
        };
        const auto ribbon = [](Point at) {
            return Vector3{static_cast<float>(20 + 260 * at.x), static_cast<float>(12 * at.y - 6),
                           0};
        };
        const Outcome outcome = runThalweg(
            {"bake", scratch_.write("river.obj", objOf({{"river", sheetOf(20, 2, ribbon)}})),
             "--dem", scratch_.write("land.obj", objOf({{"land", sheetOf(60, 20, valley)}})),
             "--inlet", "20", "0", "--outlet", "280", "0", "--preset", "gis", "--pixel-size", "0.5",
             "-o", out_});
        QVERIFY2(outcome.status == 0, outcome.errors.c_str());
        const Image depth(out_ / "depth.tif");
        QVERIFY(depth.at({150, 5}) > 0 && !(depth.at({150, 7}) > 0));
        QVERIFY(Image(out_ / "velocity.tif").at({150, 0}) > 0.1);
        CHECK_NEAR(Image(out_ / "surface.tif").at({150, 0}), 98.5, 0.8);
        CHECK_NEAR(Image(out_ / "terrain.tif").at({150.25, 20.25}), 100.93, 0.05);
    }
};

THALWEG_TEST(OwnTerrainTest)
#include "own_terrain_test.moc"
