#include "support/checks.h"
#include "support/files.h"
#include "support/networks.h"
#include "support/rocks.h"

#include "base/angles.h"
#include "gis/png_writer.h"
#include "gis/raster_writer.h"
#include "gis/vector_file.h"

#include <nlohmann/json.hpp>

using namespace thalweg;
using nlohmann::json;

namespace {

using Words = std::vector<std::string>;

json pointFeature(Point place, const json& properties) {
    const Point point = utmOffset + place;
    return {{"type", "Feature"},
            {"properties", properties},
            {"geometry", {{"type", "Point"}, {"coordinates", {point.x, point.y}}}}};
}

std::vector<Polyline> crestsIn(const std::filesystem::path& path) {
    VectorFile file(path);
    std::vector<Polyline> lines;
    const auto layer = std::ranges::find(file.layers(), "crests", &LayerInfo::name);
    file.read(layer - file.layers().begin(), {},
              [&](const Feature& feature) { lines.push_back(feature.lines.front()); });
    return lines;
}

} // namespace

class SurfaceTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::string river_ =
        scratch_.write("river.geojson", geoJsonOf({channelOf(120, 24, 1.6)}).dump());
    std::string rocks_ = rocksFile("rocks.geojson", {pointFeature({}, {{"radius", 1.5}})});

    std::string rocksFile(const std::string& name, const std::vector<json>& features) const {
        json collection = geoJsonOf({});
        collection["features"] = features;
        return scratch_.write(name, collection.dump());
    }

    Outcome bake(const std::string& folder, Words words) const {
        words.insert(words.begin(),
                     {"bake", river_, "-o", scratch_ / folder, "--pixel-size", "0.125"});
        return runThalweg(words);
    }

    json manifestOf(const std::string& folder) const {
        return json::parse(readText(scratch_ / folder / "manifest.json"));
    }

    /// Square metres of the river's middle that are dry.
    double dryAreaWith(const std::string& rocks) const {
        if (bake("dry", {"--preset", "gis", "--rocks", rocks}).status != 0) {
            return -1;
        }
        const Image depth(scratch_ / "dry/depth.tif");
        double area = 0;
        for (int pixel = 0; pixel < 80 * 80; ++pixel) {
            const int row = pixel / 80;
            area +=
                depth.at(utmOffset + Point{pixel % 80 - 39.5, row - 39.5} / 8) > 0 ? 0 : 1.0 / 64;
        }
        return area;
    }

private Q_SLOTS:
    void aRockHasCrestsOnBothSidesAndFoamBehind() {
        QCOMPARE(bake("gis", {"--preset", "gis", "--rocks", rocks_, "--wave-speed", "1"}).status,
                 0);
        const std::vector<Polyline> crests = crestsIn(scratch_ / "gis/network.gpkg");
        QCOMPARE(crests.size(), 3);
        QVERIFY(crests[0].front().y < utmOffset.y - 4 && crests[0].back().y > utmOffset.y + 4);
        const Image foam(scratch_ / "gis/foam.tif");
        QVERIFY(foam.at(utmOffset + Point{3, 0}) > 0.3 &&
                std::ranges::max(foam.bands[0].values) <= 1);
        QCOMPARE(foam.at(utmOffset), 0);
        QCOMPARE(foam.at(utmOffset + Point{-10, 0}), 0);

        QCOMPARE(bake("gis", {"--preset", "gis", "--rocks", rocks_, "--wave-speed", "8"}).status,
                 0);
        QVERIFY(crestsIn(scratch_ / "gis/network.gpkg").empty());
    }

    void rocksAreReadAsUsersSaveThem() {
        const Words files{
            rocks_,
            convertVectors(rocks_, scratch_ / "rocks.shp", ""),
            convertVectors(rocks_, scratch_ / "degrees.gpkg", "-t_srs EPSG:4326"),
            rocksFile("text.geojson", {pointFeature({}, {{"Radius", "1,5 m"}})}),
            rocksFile("diameter.geojson", {pointFeature({}, {{"DIAMETER_MM", 3000}})}),
            scratch_.write("table.csv", "x,y,radius\n500000,5000000,1.5\n"),
            scratch_.write("polygon.geojson", geoJsonOf({}, {{circle({}, 1.5, 2400)}}).dump())};
        for (const std::string& file : files) {
            CHECK_NEAR(dryAreaWith(file), fullTurn / 2 * 1.5 * 1.5, 0.15);
        }
    }

    void badRocksGetTheirCause() {
        const auto complaint = [&](const std::string& file) {
            return bake("bad", {"--rocks", file}).errors;
        };
        CHECK_CONTAINS(complaint(rocksFile("none.geojson", {pointFeature({}, {{"name", "a"}})})),
                       "radius");
        CHECK_CONTAINS(
            complaint(rocksFile("word.geojson", {pointFeature({}, {{"radius", "big"}})})),
            "\"big\"");
        CHECK_CONTAINS(complaint(rocksFile("huge.geojson", {pointFeature({}, {{"radius", 1500}})})),
                       "limit");
        CHECK_CONTAINS(
            complaint(rocksFile("inches.geojson", {pointFeature({}, {{"radius_in", 20}})})),
            "unit");
        CHECK_CONTAINS(
            complaint(rocksFile("far.geojson", {pointFeature({90'000, 0}, {{"radius", 1}})})),
            "CRS");
        CHECK_CONTAINS(
            complaint(scratch_.write("gap.csv", "x,y,radius\n500000,5000000,1\nn/a,5000000,1\n")),
            "no position");
        CHECK_CONTAINS(complaint(river_), "no rocks");
        QVERIFY(!std::filesystem::exists(scratch_ / "bad/manifest.json"));
        QCOMPARE(bake("bad", {"--wave-speed", "-1"}).status, 2);
    }

    void aProjectKeepsItsRocksAndFoam() {
        const std::string edits = scratch_.write("edits.json", R"([
            {"edit": "add-obstacle", "kind": "log", "at": [500020, 5000003], "radius": 3, "heading": 20},
            {"edit": "foam", "at": [499970, 5000000], "radius": 2}])");
        const std::string project = scratch_ / "kept.thalweg";
        const Words changes{"--rocks", rocks_, "--edits", edits};
        QCOMPARE(runThalweg({"import", river_, "-o", project, changes[0], changes[1], changes[2],
                             changes[3]})
                     .status,
                 0);
        const json info =
            json::parse(runThalweg({"info", "--json", project, "--rocks", rocks_}).output);
        QCOMPARE(info["obstacles"].get<int>(), 2);
        QCOMPARE(info["islands"].get<int>(), 0);

        bake("direct", {"--preset", "gis", changes[0], changes[1], changes[2], changes[3]});
        runThalweg({"bake", project, "-o", scratch_ / "reopened", "--preset", "gis", "--pixel-size",
                    "0.125"});
        QVERIFY(Image(scratch_ / "reopened/foam.tif").at(utmOffset + Point{-29, 0}) > 0.5);
        QVERIFY(readText(scratch_ / "reopened/foam.tif") == readText(scratch_ / "direct/foam.tif"));
    }

    void theCrestsNormalsAreThoseOfTheirHeights() {
        QCOMPARE(bake("maps", {"--rocks", rocks_, "--layout", "single", "--set", "waves.ripples=0",
                               "--extent", "499992", "4999992", "500008", "5000008", "--outputs",
                               "crest_height,crest_normal,crest_curves,crest_mesh,obstacles"})
                     .status,
                 0);
        const Raster heights = Image(scratch_ / "maps/crest_height.png").bands[0];
        const Image normals(scratch_ / "maps/crest_normal.png");
        double product = 0;
        double squares = 0;
        for (int row = 1; row < heights.rows - 1; ++row) {
            for (int column = 1; column < heights.columns - 1; ++column) {
                const Point slope =
                    Point{heights.at(column + 1, row) - heights.at(column - 1, row),
                          heights.at(column, row - 1) - heights.at(column, row + 1)} *
                    (4.0 / 65535 / 0.25);
                const auto axis = [&](int band) {
                    return 2.0 * normals.bands[band].at(column, row) / 65535 - 1;
                };
                product -= dot(slope, Point{axis(0), axis(1)} / axis(2));
                squares += dot(slope, slope);
            }
        }
        CHECK_NEAR(product / squares, 1, 0.1);
        QCOMPARE(json::parse(readText(scratch_ / "maps/crests.json"))["crests"].size(), 3);
        CHECK_CONTAINS(readText(scratch_ / "maps/obstacles.glb"), "rock_1");
        CHECK_CONTAINS(readText(scratch_ / "maps/crests.glb"), "\"crests\"");
    }

    void movingARockRewritesItsTiles() {
        const Words words{"--outputs", "foam,crest_height", "--tile-size", "128", "--rocks"};
        const auto bakeWith = [&](const std::string& folder, const std::string& rocks) {
            Words all = words;
            all.push_back(rocks);
            bake(folder, all);
            auto files = contentsOf(scratch_ / folder);
            files.erase("manifest.json");
            return files;
        };
        const std::string moved =
            rocksFile("moved.geojson", {pointFeature({-4, 3}, {{"radius", 1.5}})});
        const auto before = bakeWith("again", rocks_);
        const auto after = bakeWith("again", moved);
        QVERIFY(after != before);
        QVERIFY(after == bakeWith("fresh", moved));
    }

    void aFlipbookMovesWithTheWaterAndLoops() {
        QCOMPARE(
            bake("loop", {"--preset", "flipbook", "--extent", "499996", "4999996", "500004",
                          "5000004", "--set", "export.frames=16", "--set", "export.frame_size=128",
                          "--set", "export.loop_seconds=1.25", "--set", "flow.bank_depth=1"})
                .status,
            0);
        QCOMPARE(manifestOf("loop")["flipbook"]["columns"].get<int>(), 4);
        const Raster sheet = Image(scratch_ / "loop/normals.png").bands[0];
        const auto difference = [&](int frame, int shift) {
            double sum = 0;
            for (int pixel = 0; pixel < 100 * 128; ++pixel) {
                const auto at = [&](int number, int column) {
                    return sheet.at(number % 4 * 128 + column, number / 4 * 128 + pixel / 100);
                };
                sum += std::abs(at((frame + 1) % 16, pixel % 100 + shift) - at(frame, pixel % 100));
            }
            return sum;
        };
        // At 1.6 m/s the water goes two pixels a frame, from the last to the first too.
        for (int frame = 0; frame < 16; ++frame) {
            QVERIFY(difference(frame, 2) < 0.45 * difference(frame, 0));
        }
    }

    void aUsersImageBecomesTheRipples() {
        Raster stripes(64, 64);
        for (int pixel = 0; pixel < 64 * 64; ++pixel) {
            stripes.values[pixel] = static_cast<float>(0.5 + 0.4 * std::sin(fullTurn * pixel / 16));
        }
        writePng(scratch_ / "stripes.png", {&stripes, 1}, 16);
        const Words words{"--outputs", "waves",
                          "--set",     "ripples.source=heights",
                          "--set",     "ripples.file=" + (scratch_ / "stripes.png").string()};
        QCOMPARE(bake("own", words).status, 0);
        const Image waves(scratch_ / "own/waves.png");
        // Where the ground rises to the east, its normal leans west.
        QVERIFY(waves.bands[0].at(65, 9) < 100 && waves.bands[0].at(97, 9) > 155);
        CHECK_NEAR(waves.bands[1].at(65, 9), 127.5, 1);
        CHECK_CONTAINS(bake("own", {"--set", "ripples.source=normals"}).errors, "needs one file");
    }
};

THALWEG_TEST(SurfaceTest)
#include "surface_test.moc"
