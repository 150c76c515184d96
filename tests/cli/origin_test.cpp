#include "base/text.h"
#include "gis/raster_writer.h"
#include "project/project_origin.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/glb.h"
#include "support/networks.h"

#include <cstring>

using namespace thalweg;
using nlohmann::json;

/// A river 12 m wide runs over flat ground at 200 m.
class OriginTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;
    using Place = std::array<double, 3>;

    Scratch scratch_;
    std::string rivers_ = scratch_.write(
        "rivers.geojson", geoJsonOf({reachOf({{13, 7}, {1290, 333}}, 6, 12)}).dump());
    std::string dem_ = toText(scratch_ / "dem.tif");
    std::string project_ = toText(scratch_ / "a.thalweg");
    std::string branch_ = scratch_.write("branch.json", R"([{"edit": "draw", "discharge": 2,
        "points": [[500650, 5001500], [500651.5, 5000170]], "to": [500651.5, 5000170]}])");

    static void run(Words words, const Words& more = {}) {
        words.insert(words.end(), more.begin(), more.end());
        if (const Outcome outcome = runThalweg(words); outcome.status != 0) {
            throw Error("{}", outcome.errors);
        }
    }

    json bake(const Words& more) const {
        run({"bake", project_, "-o", scratch_ / "out", "--set", "export.terrain_size=513"}, more);
        return json::parse(readText(scratch_ / "out/manifest.json"));
    }

    Place savedOrigin() const { return json::parse(readText(project_))["origin"].get<Place>(); }

    Place exportedOrigin(Words more = {}) const {
        more.insert(more.end(), {"--outputs", "splines"});
        return bake(more)["origin"].get<Place>();
    }

    void importAsFormat1(const Words& more) const {
        run({"import", rivers_, "--bypass", "channel", "-o", project_}, more);
        json project = json::parse(readText(project_));
        project["thalweg"] = 1;
        project.erase("origin");
        scratch_.write("a.thalweg", project.dump());
    }

    /// With the origin 1,000 m west of the test's coordinates, 300 m north of them and at 150 m.
    json bakeFarOff(const std::string& preset) const {
        run({"import", rivers_, "--dem", dem_, "--origin", "499000", "5000300", "150", "--bypass",
             "channel", "-o", project_});
        return bake({"--preset", preset, "--pixel-size", "2"});
    }

    void checkWaterMesh(const std::string& file) const {
        Box bounds;
        for (const SceneTriangle& triangle : trianglesInGlb(scratch_ / "out" / file, "water")) {
            bounds.add(triangle[0].position);
            CHECK_NEAR(triangle[0].height, 50, 1);
        }
        CHECK_NEAR(distance(bounds.centre(), {1651.5, -130}), 0, 0.5);
    }

private Q_SLOTS:
    void initTestCase() {
        writeGeoTiff(dem_,
                     {{utmOffset + Point{-500, 1500}, 25, 100, 100},
                      Crs::parse("EPSG:32632"),
                      {"height"},
                      "m"},
                     Raster(100, 100, 200));
    }

    void noEditMovesIt() {
        run({"import", rivers_, "-o", project_});
        const Place middle{500652, 5000170, 0};
        QCOMPARE(savedOrigin(), middle);
        for (const Words& change : {Words{},
                                    {"--edits", branch_},
                                    {"--dem", dem_},
                                    {"--pixel-size", "8"},
                                    {"--extent", "500000", "5000000", "500100", "5000100"}}) {
            QCOMPARE(exportedOrigin(change), middle);
        }
        const std::string other =
            scratch_.write("other.geojson", geoJsonOf(confluenceReaches()).dump());
        run({"reimport", project_, other, "-o", project_});
        QCOMPARE(exportedOrigin(), middle);
        run({"import", rivers_, "--edits", branch_, "-o", project_});
        QCOMPARE(exportedOrigin(), middle);
    }

    void theFlagMovesItAndIsSaved() {
        run({"import", rivers_, "-o", project_});
        QCOMPARE(exportedOrigin({"--origin", "1", "-2", "3"}), Place({1, -2, 3}));
        run({"import", project_, "--origin", "500000.25", "5000000", "-30", "-o", project_});
        QCOMPARE(exportedOrigin({"--edits", branch_}), Place({500000.25, 5000000, -30}));
        QCOMPARE(runThalweg({"info", project_, "--origin", "0", "0", "1e9"}).status, 2);
    }

    /// The answers are from the manifests that the last release of format 1 wrote.
    void format1KeepsTheOriginThatItWasExportedWith() {
        const std::string extent = "export.extent=500100,5000000,500400,5000200";
        const std::string single = "export.layout=single";
        const std::string pixel = "export.pixel_size=1";
        for (const auto& [settings, expected] : std::vector<std::pair<Words, Point>>{
                 {{}, {500659.2, 5000166.4}},
                 {{"--add", "plain"}, {500659.2, 5000166.4}},
                 {{"--set", "export.preset=unreal"}, {500659.2, 5000166.4}},
                 {{"--set", "export.pixel_size=2"}, {500640, 5000160}},
                 {{"--set", "export.texture_size=256"}, {500640, 5000160}},
                 {{"--set", single, "--set", pixel}, {500640, 5000160}},
                 {{"--set", extent}, {500250, 5000150}},
                 {{"--set", extent, "--set", single, "--set", pixel}, {500356, 5000256}}}) {
            importAsFormat1(settings);
            const ProjectOrigin origin = openProject(project_).origin.value_or(ProjectOrigin());
            CHECK_NEAR(distance(origin.position, expected) + std::abs(origin.height), 0, 1e-6);
        }
    }

    void format1IsMigratedBeforeItIsEdited() {
        importAsFormat1({});
        const Place before = exportedOrigin();
        QCOMPARE(exportedOrigin({"--edits", branch_}), before);
        run({"import", project_, "--edits", branch_, "-o", project_});
        QCOMPARE(savedOrigin(), before);
    }

    void meshesAndCurrentsAreMeasuredFromIt() {
        for (const char* preset : {"gltf", "threejs"}) {
            bakeFarOff(preset);
            checkWaterMesh("river.glb");
            CHECK_NEAR(trianglesInGlb(scratch_ / "out/river.glb", "terrain").at(0)[0].height, 50,
                       2);
        }
        constexpr std::size_t firstVertexWord = 4 + 256 * 256 + 1;
        std::array<float, 3> vertex{};
        std::memcpy(vertex.data(), &readText(scratch_ / "out/currents.bin").at(4 * firstVertexWord),
                    sizeof(vertex));
        QVERIFY((Box{{1000, -300}, {2300, 40}}.contains({vertex[0], vertex[1]})));
        CHECK_NEAR(vertex[2], 50, 1);
    }

    void groupsOfPropsAreMeasuredFromIt() {
        bakeFarOff("gis");
        const json groups =
            bake({"--preset", "threejs", "--set", "look.woods=0", "--add", "pebbles", "--set",
                  "pebbles.extent=500648,5000168,500652,5000172"})["props"]["groups"];
        QCOMPARE(groups.size(), 1U);
        const auto [east, up, south] = groups[0]["centre"].get<Place>();
        CHECK_NEAR(distance({east, south}, {1650, 130}), 0, 12);
        CHECK_NEAR(up, 50, 2);
    }

    void unitysTerrainIsPlacedFromIt() {
        const json map = bakeFarOff("unity")["heightmap"];
        CHECK_NEAR(map["position"][0].get<double>(), map["extent"][0].get<double>() - 499000, 1e-6);
        CHECK_NEAR(map["position"][1].get<double>(), map["range"][0].get<double>() - 150, 1e-6);
        CHECK_NEAR(map["position"][2].get<double>(), map["extent"][1].get<double>() - 5000300,
                   1e-6);
    }

    void unrealsLandscapeAndMaterialArePlacedFromIt() {
        const json manifest = bakeFarOff("unreal");
        const json& map = manifest["heightmap"];
        checkWaterMesh("water_mesh.glb");
        const auto [west, south, east, north] = map["extent"].get<std::array<double, 4>>();
        const auto [x, y, z] = map["location"].get<std::array<double, 3>>();
        CHECK_NEAR(distance(Point{x, y} / 100, {west - 499000, 5000300 - north}), 0, 1e-6);
        const double corner = Image(scratch_ / "out/heightmap.png").bands[0].at(0, 0);
        CHECK_NEAR(z + (corner - 32768) / 128 * map["scale"][2].get<double>(), 5000, 1);
        const auto square = manifest["square"].get<std::array<double, 4>>();
        const Point middle = Box{{square[0], square[1]}, {square[2], square[3]}}.centre();
        CHECK_CONTAINS(
            readText(scratch_ / "out/ThalwegWater.hlsl"),
            fmt::format("float2({:.4f}, {:.4f})", middle.x - 499000, 5000300 - middle.y));
    }

    void terrain3dStartsAtARegionsCorner() {
        const json manifest = bakeFarOff("godot");
        const json& heights = manifest["terrain3d"];
        const double spacing = heights["vertex_spacing"];
        const Point corner{heights["corner"][0], heights["corner"][1]};
        CHECK_NEAR(std::remainder(corner.x, 256 * spacing), 0, 1e-6);
        CHECK_NEAR(std::remainder(corner.y, 256 * spacing), 0, 1e-6);
        const double side = spacing * heights["samples"].get<int>();
        const Box covered{corner, corner + Point{side, side}};
        QVERIFY(covered.contains({1013, 293}) && covered.contains({2290, -33}));
    }
};

THALWEG_TEST(OriginTest)
#include "origin_test.moc"
