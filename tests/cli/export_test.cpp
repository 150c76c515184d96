#include "support/checks.h"
#include "support/files.h"
#include "support/networks.h"

#include <ImfRgbaFile.h>
#include <QTest>
#include <nlohmann/json.hpp>

#include <sstream>

using namespace thalweg;
using nlohmann::json;

namespace {

/// One texel of a mipmap.
double meanOver(const Raster& raster, int column, int row, int side) {
    double sum = 0;
    for (int pixel = 0; pixel < side * side; ++pixel) {
        sum += raster.at(column + pixel % side, row + pixel / side);
    }
    return sum / side / side;
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::string rivers_ = scratch_.write("rivers.geojson", geoJsonOf(confluenceReaches()).dump());

    json bake(const std::string& folder, std::vector<std::string> words) {
        words.insert(words.begin(),
                     {"bake", rivers_, "-o", scratch_ / folder, "--pixel-size", "0.5"});
        const Outcome outcome = runThalweg(words);
        return outcome.status == 0 ? json::parse(readText(scratch_ / folder / "manifest.json"))
                                   : json(outcome.errors);
    }

    /// With its place on the map.
    Image tileOf(const std::string& folder, const json& tile, const std::string& map) {
        Image image(scratch_ / folder / tile[map].get<std::string>());
        image.window.northWest = {tile["extent"][0], tile["extent"][3]};
        image.window.pixelSize = 0.5;
        return image;
    }

private Q_SLOTS:
    void initTestCase() { bake("gis", {"--preset", "gis"}); }

    void mipmapsAgreeAcrossTheSeam() {
        const json manifest = bake("tiles", {"--tile-size", "128"});
        QCOMPARE(manifest["seamless_mipmaps"].get<int>(), 4);
        const Image west(scratch_ / "tiles/flow_7816_78125.png");
        const Image east(scratch_ / "tiles/flow_7817_78125.png");
        QVERIFY(std::ranges::max(west.bands[2].values) > 0);
        // Filtering on the seam reads the texels that touch it, in either tile.
        for (int side = 1; side <= 16; side *= 2) {
            for (int row = 0; row < 144; row += side) {
                for (const int column : {(8 - 1) / side * side, 8 / side * side}) {
                    QCOMPARE(meanOver(west.bands[0], 128 + column, row, side),
                             meanOver(east.bands[0], column, row, side));
                }
            }
        }
    }

    void flowGoesOnOverTheBank() {
        const json manifest = bake("single", {"--layout", "single", "--bypass", "channel"});
        const Image image = tileOf("single", manifest["tiles"][0], "flow");
        QCOMPARE(image.window.columns, 1024);
        QCOMPARE(image.window.rows, 1024);
        const auto eastAt = [&](double y) {
            return image.at(utmOffset + Point{350.2, y}, 0);
        };
        CHECK_NEAR(eastAt(12.2), eastAt(10.8), 100);
        QCOMPARE(eastAt(14.2), 32768);
    }

    void channelsHoldWhatWasAskedFor() {
        const json manifest =
            bake("packed", {"--layout", "single", "--channels", "depth,south,distance,west",
                            "--outputs", "flow,mask"});
        const Image image = tileOf("packed", manifest["tiles"][0], "flow");
        const Point place = utmOffset + Point{100.2, 100.2};
        const Image velocity(scratch_ / "gis/velocity.tif");
        const std::array exact{Image(scratch_ / "gis/depth.tif").at(place), -velocity.at(place, 1),
                               Image(scratch_ / "gis/distance.tif").at(place),
                               -velocity.at(place, 0)};
        for (int channel = 0; channel < 4; ++channel) {
            const json& range = manifest["maps"]["flow"]["ranges"][channel];
            CHECK_NEAR(mix(range[0].get<double>(), range[1].get<double>(),
                           image.at(place, channel) / 65535),
                       exact[channel], 1e-3);
        }
        QCOMPARE(tileOf("packed", manifest["tiles"][0], "mask").at(place), 65535);
        CHECK_CONTAINS(bake("packed", {"--channels", "east,up"}).dump(), "one to four");
    }

    void floatsAreInMetresASecond() {
        const json tile = bake("floats", {"--layout", "single", "--bits", "32"})["tiles"][0];
        Imf::RgbaInputFile file(toText(scratch_ / "floats/flow.exr").c_str());
        const std::size_t side = file.dataWindow().max.x + 1;
        std::vector<Imf::Rgba> pixels(side * side);
        file.setFrameBuffer(pixels.data(), 1, side);
        file.readPixels(0, file.dataWindow().max.y);
        const Point place = utmOffset + Point{100.25, 100.25};
        const Point pixel = Window{{tile["extent"][0], tile["extent"][3]}, 0.5}.toPixels(place);
        const Imf::Rgba& found = pixels[std::lround(pixel.y) * side + std::lround(pixel.x)];
        CHECK_NEAR(found.r, Image(scratch_ / "gis/velocity.tif").at(place, 0), 2e-3);
        CHECK_NEAR(found.g, Image(scratch_ / "gis/velocity.tif").at(place, 1), 2e-3);
    }

    void anEditRewritesOnlyItsOwnTiles() {
        const std::vector<std::string> plain{"--tile-size", "128", "--set", "export.max_speed=4"};
        const json manifest = bake("again", plain);
        const auto old = std::chrono::floor<std::chrono::seconds>(
            std::filesystem::file_time_type::clock::now() - std::chrono::hours(9));
        for (const json& tile : manifest["tiles"]) {
            std::filesystem::last_write_time(scratch_ / "again" / tile["flow"].get<std::string>(),
                                             old);
        }
        scratch_.write("again/" + manifest["tiles"][0]["flow"].get<std::string>(), "painted over");
        std::vector<std::string> edited = plain;
        edited.insert(edited.end(),
                      {"--edits", scratch_.write("edit.json", R"([{"edit": "swell", "dabs":
            [{"at": [500380, 5000000], "kind": "left", "radius": 20, "amount": 0.1}]}])")});
        bake("again", edited);
        bake("fresh", edited);
        auto again = contentsOf(scratch_ / "again");
        const std::string backup = manifest["tiles"][0]["flow"].get<std::string>() + ".bak";
        QCOMPARE(again.extract(backup).mapped(), "painted over");
        QVERIFY(again == contentsOf(scratch_ / "fresh"));
        const auto kept = std::ranges::count_if(manifest["tiles"], [&](const json& tile) {
            return std::filesystem::last_write_time(scratch_ / "again" /
                                                    tile["flow"].get<std::string>()) == old;
        });
        QVERIFY(2 * kept > std::ssize(manifest["tiles"]) &&
                kept + 1 < std::ssize(manifest["tiles"]));
    }

    void splinesCarryTheDischarge() {
        bake("splines", {"--outputs", "splines"});
        const json splines = json::parse(readText(scratch_ / "splines/splines.json"));
        QCOMPARE(splines["reaches"].size(), 3);
        for (const json& reach : splines["reaches"]) {
            for (const json& point : reach["points"]) {
                CHECK_NEAR(point[3].get<double>() * point[4].get<double>() * point[5].get<double>(),
                           reach["discharge"].get<double>(), 0.1);
            }
        }
    }

    void everyPresetIsReproducibleAndNeedsNoTerrain() {
        for (const char* preset : {"gltf", "godot", "threejs", "unity", "unreal"}) {
            QVERIFY(bake("first", {"--preset", preset}).is_object());
            std::filesystem::remove_all(scratch_ / "second");
            bake("second", {"--preset", preset, "--threads", "1"});
            QVERIFY2(contentsOf(scratch_ / "first") == contentsOf(scratch_ / "second"), preset);
        }
    }

    /// A full bed would have some 4 million pebbles, and the water 500,000 leaves.
    void aRiverWithTooMuchDressingIsThinnedAllAlong() {
        const std::string river = scratch_.write(
            "long.geojson", geoJsonOf({reachOf({{0, 0}, {20'000, 0}}, 0.1, 6)}).dump());
        const Outcome baked = runThalweg({"bake",      river,
                                          "-o",        scratch_ / "long",
                                          "--outputs", "props,particles",
                                          "--origin",  "500000",
                                          "5000000",   "0",
                                          "--bypass",  "channel",
                                          "--add",     "pebbles",
                                          "--add",     "reeds",
                                          "--add",     "particles",
                                          "--set",     "particles.kind=leaves",
                                          "--set",     "particles.amount=20",
                                          "--set",     "export.props=instances"});
        QVERIFY2(baked.status == 0, baked.errors.c_str());
        CHECK_CONTAINS(baked.errors, "too many pebbles");
        const json manifest = json::parse(readText(scratch_ / "long/manifest.json"));
        CHECK_NEAR(manifest["particles"]["count"].get<double>(), 175'000, 125'000);
        QVERIFY(!manifest.contains("bed_textures"));

        std::map<std::string, std::array<int, 10>> counts;
        std::istringstream rows(readText(scratch_ / "long/props.csv"));
        std::string kind;
        std::string rest;
        std::getline(rows, rest);
        while (std::getline(rows, kind, ',') && std::getline(rows, rest)) {
            ++counts[kind][std::clamp(std::stoi(rest) / 2000, 0, 9)];
        }
        for (const char* name : {"pebble", "reeds", "grass"}) {
            const auto [least, most] = std::ranges::minmax(counts[name]);
            QVERIFY2(least > 1000 && most < 1.3 * least && most < 200'000, name);
        }
    }

    void aBakeDoesNotReplaceItsOwnInput() {
        const Outcome outcome =
            runThalweg({"bake", scratch_ / "gis/network.gpkg", "-o", scratch_ / "gis"});
        CHECK_CONTAINS(outcome.errors, "is an input");
    }
};

THALWEG_TEST(ExportTest)
#include "export_test.moc"
