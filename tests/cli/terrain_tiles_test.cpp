#include "support/checks.h"
#include "support/files.h"
#include "support/glb.h"
#include "support/valleys.h"

#include <set>

using namespace thalweg;
using nlohmann::json;

class TerrainTilesTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    ScratchPath out_ = scratch_ / "out";

    /// A stream 3 m wide runs through several tiles of 256 m.
    json bake(const std::string& preset, const std::string& spacing = "0.5",
              std::vector<std::string> words = {}) const {
        const Reach stream{.points = {{10, -4}, {590, 4}}, .discharge = 0.8, .width = 3};
        words.insert(words.begin(),
                     {"bake", scratch_.write("stream.geojson", geoJsonOf({stream}).dump()), "--dem",
                      writeValleyDem(scratch_, valleyFalling(0.01)), "--preset", preset,
                      "--terrain-spacing", spacing, "--set", "export.terrain_size=513", "--set",
                      "channel.naturalness=0", "--origin", "500000", "5000000", "0", "-o", out_});
        if (const Outcome outcome = runThalweg(words); outcome.status != 0) {
            throw Error("{}", outcome.errors);
        }
        return json::parse(readText(out_ / "manifest.json"));
    }

    static Raster readRaw(const std::filesystem::path& file) {
        const std::string bytes = readText(file);
        Raster values(513, 513);
        for (int pixel = 0; pixel < 513 * 513; ++pixel) {
            values.at(pixel % 513, 512 - pixel / 513) =
                static_cast<float>(std::bit_cast<std::uint16_t>(
                    std::array{bytes.at(2UL * pixel), bytes.at(2UL * pixel + 1)}));
        }
        return values;
    }

    /// Returns each sample by its place. Those that tiles share must be identical.
    std::map<Point, float> samplesOf(const json& map) const {
        std::map<Point, float> samples;
        int sharedCount = 0;
        for (const json& tile : map["tiles"]) {
            const std::filesystem::path file = out_ / tile["file"].get<std::string>();
            const Raster values = file.extension() == ".raw" ? readRaw(file) : Image(file).bands[0];
            const Point corner = Point{tile["extent"][0], tile["extent"][3]} - utmOffset;
            for (const auto [row, column] : PixelRect{0, 0, values.columns, values.rows}.tiles(1)) {
                const Point place =
                    corner + Point{1.0 * column, -1.0 * row} * map["spacing"].get<double>();
                if (std::abs(place.y) > 60 && column % (values.columns - 1) != 0) {
                    continue;
                }
                const auto [entry, isNew] = samples.try_emplace(place, values.at(column, row));
                sharedCount += isNew ? 0 : 1;
                if (entry->second != values.at(column, row)) {
                    throw Error("There is a seam at {}, {}.", place.x, place.y);
                }
            }
        }
        return sharedCount > 1000 ? samples : throw Error("The tiles share no edges.");
    }

    /// Returns the ends of the edges that only one triangle has.
    static std::set<Point> boundaryOf(const std::vector<SceneTriangle>& triangles) {
        std::map<std::pair<Point, Point>, int> counts;
        for (const SceneTriangle& corners : triangles) {
            for (int corner = 0; corner < 3; ++corner) {
                ++counts[std::minmax(corners[corner].position, corners[(corner + 1) % 3].position)];
            }
        }
        std::set<Point> ends;
        for (const auto& [edge, count] : counts) {
            if (count == 1) {
                ends.insert({edge.first, edge.second});
            }
        }
        return ends;
    }

private Q_SLOTS:
    void unitysTilesShareEdgesAndKeepTheStreamsWidth() {
        const json map = bake("unity")["heightmap"];
        const std::map<Point, float> samples = samplesOf(map);
        const auto heightAt = [&](Point place) {
            return mix(map["range"][0].get<double>(), map["range"][1].get<double>(),
                       samples.at(place) / 65536.0);
        };
        bake("gis");
        const double level = Image(out_ / "surface.tif").at(utmOffset + Point{300, 0});
        double wetMetres = 0;
        for (int step = -20; step <= 20; ++step) {
            wetMetres += heightAt({300, 0.5 * step}) < level - 0.02 ? 0.5 : 0;
        }
        CHECK_NEAR(wetMetres, 3, 0.5);
        CHECK_NEAR(heightAt({300, 50}), valleyFalling(0.01)({300, 50}), 0.01);
    }

    void unrealsLandscapeHasAWholeScale() {
        const json map = bake("unreal", "0.497")["heightmap"];
        QVERIFY(map["samples"] == 505 && !samplesOf(map).empty());
        for (const double scale : map["scale"]) {
            CHECK_NEAR(scale, std::round(scale), 1e-9);
        }
    }

    void waterIsCutOnTheSameGridAndItsLevelsKeepTheirEdges() {
        const json manifest = bake("unreal");
        const double tileMetres = 504 * 0.5;
        int levelCount = 0;
        for (const std::string& name : meshNamesInGlb(out_ / "water_mesh.glb")) {
            const auto fine = trianglesInGlb(out_ / "water_mesh.glb", name);
            const std::set<Point> boundary = boundaryOf(fine);
            const Box own = boundsOf(std::vector(boundary.begin(), boundary.end())).grown(-0.01);
            const Point corner{manifest["heightmap"]["extent"][0].get<double>() - utmOffset.x, 0};
            QCOMPARE(std::floor((own.low.x - corner.x) / tileMetres),
                     std::floor((own.high.x - corner.x) / tileMetres));
            if (const auto coarse = trianglesInGlb(out_ / "water_lods.glb", name + "_LOD1");
                !coarse.empty()) {
                QVERIFY(coarse.size() < fine.size() && boundaryOf(coarse) == boundary);
                ++levelCount;
            }
        }
        QVERIFY(levelCount > 1);
    }

    void terrain3dsTilesAreWholeRegions() {
        const json map = bake("godot", "0.25")["terrain3d"];
        QVERIFY(map["tiles"].size() > 2);
        for (const json& tile : map["tiles"]) {
            const Raster heights = readExrChannel(out_ / tile["file"].get<std::string>());
            QCOMPARE(heights.columns, map["region_size"].get<int>());
            for (const int vertices : tile["corner_vertices"]) {
                QCOMPARE(vertices % heights.columns, 0);
            }
        }
    }

    void tooManyTilesAreRefused() {
        CHECK_CONTAINS(errorOf([&] {
                           bake("unity", "0.05",
                                {"--extent", "499000", "4999000", "502000", "5002000"});
                       }),
                       "the limit is 4096");
    }
};

THALWEG_TEST(TerrainTilesTest)
#include "terrain_tiles_test.moc"
