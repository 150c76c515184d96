// Exports are read back from their files alone, by each engine's own formulas.

#include "base/text.h"
#include "geometry/box_index.h"
#include "gis/raster_writer.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/glb.h"
#include "support/networks.h"

#include <cstring>
#include <sstream>

using namespace thalweg;
using nlohmann::json;

namespace {

using GroundAt = std::function<double(Point)>;

double hillsideAt(Point place) {
    return 300 - 0.03 * place.x + 0.12 * std::abs(place.y - 500);
}

/// It is not a number where there is no triangle.
GroundAt surfaceOfTriangles(const std::vector<SceneTriangle>& triangles) {
    std::vector<Box> boxes;
    boxes.reserve(triangles.size());
    for (const auto& [first, second, third] : triangles) {
        boxes.push_back(boundsOf(std::array{first.position, second.position, third.position}));
    }
    return [triangles, index = BoxIndex(boxes)](Point place) -> double {
        for (const int number : index.touching(boxAround(place, 1e-3))) {
            const SceneTriangle& corners = triangles[number];
            std::array<double, 3> areas{};
            double sum = 0;
            for (int corner = 0; corner < 3; ++corner) {
                areas[corner] = cross(corners[(corner + 1) % 3].position - place,
                                      corners[(corner + 2) % 3].position - place);
                sum += areas[corner] * corners[corner].height;
            }
            if (const double whole = areas[0] + areas[1] + areas[2];
                whole > 0 && std::ranges::min(areas) > -1e-9) {
                return sum / whole;
            }
        }
        return noValue;
    };
}

/// With the north row first, and with each cell split from north-west to south-east.
GroundAt surfaceOfSamples(const Raster& heights, Point northWest, double spacing) {
    return [=](Point place) {
        const Point pixel{(place.x - northWest.x) / spacing, (northWest.y - place.y) / spacing};
        const int column = static_cast<int>(pixel.x);
        const int row = static_cast<int>(pixel.y);
        const double across = pixel.x - column;
        const double down = pixel.y - row;
        const auto [least, most] = std::minmax(across, down);
        const double beside =
            across > down ? heights.at(column + 1, row) : heights.at(column, row + 1);
        return heights.at(column, row) * (1 - most) + beside * (most - least) +
               heights.at(column + 1, row + 1) * least;
    };
}

/// Unity mirrors X as it reads the file.
std::vector<SceneTriangle> trianglesInObj(const std::filesystem::path& file) {
    std::vector<ScenePoint> vertices;
    std::vector<SceneTriangle> triangles;
    std::istringstream lines(readText(file));
    for (std::string kind, x, y, z, rest; lines >> kind; std::getline(lines, rest)) {
        if (kind == "v" && lines >> x >> y >> z) {
            vertices.push_back({{-std::stod(x), std::stod(z)}, std::stod(y)});
        } else if (kind == "f" && lines >> x >> y >> z) {
            triangles.push_back({vertices.at(std::stoi(x) - 1), vertices.at(std::stoi(y) - 1),
                                 vertices.at(std::stoi(z) - 1)});
        }
    }
    return triangles;
}

/// The middles of the edges that only one triangle has.
std::vector<ScenePoint> shorePointsOf(const std::vector<SceneTriangle>& water) {
    std::map<Point, std::vector<double>> middles;
    for (const SceneTriangle& corners : water) {
        for (int corner = 0; corner < 3; ++corner) {
            const ScenePoint& next = corners[(corner + 1) % 3];
            middles[(corners[corner].position + next.position) / 2].push_back(
                (corners[corner].height + next.height) / 2);
        }
    }
    std::vector<ScenePoint> shore;
    for (const auto& [place, heights] : middles) {
        if (heights.size() == 1) {
            shore.push_back({place, heights[0]});
        }
    }
    return shore;
}

} // namespace

/// A river 20 m wide winds down a valley, and brooks of 2 and 6 m along its sides. The terrain's
/// samples are 4 m apart or more. The origin is at `utmOffset`.
class ShoreTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;

    Scratch scratch_;
    std::vector<Polyline> lines_{windingAt(200, 15), windingAt(500, 45), windingAt(800, 25)};
    std::string rivers_ = scratch_.write(
        "rivers.geojson", geoJsonOf({reachOf(lines_[0], 0.4, 2), reachOf(lines_[1], 25, 20),
                                     reachOf(lines_[2], 2, 6)})
                              .dump());
    ScratchPath out_ = scratch_ / "out";

    static Polyline windingAt(double north, double bendMetres) {
        return sampled(600, [=](double share) {
            const double east = 100 + 1800 * share;
            return Point{east, north + bendMetres * std::sin(east / bendMetres / 1.5)};
        });
    }

    void writeDem(const std::string& name, const Box& hole) const {
        const Window window{utmOffset + Point{-300, 1800}, 10, 260, 260};
        Raster heights(window.columns, window.rows);
        for (const auto [row, column] : PixelRect{0, 0, window.columns, window.rows}.tiles(1)) {
            const Point place = window.toMap(column, row) - utmOffset;
            heights.at(column, row) = hole.contains(place) ? noValue : hillsideAt(place);
        }
        writeGeoTiff(scratch_ / name, {window, Crs::parse("EPSG:32632"), {"height"}, "m", true},
                     heights);
    }

    json bake(const std::string& preset, Words words = {}, const std::string& dem = "dem.tif") {
        words.insert(words.begin(), {"bake", rivers_, "--dem", scratch_ / dem, "-o", out_,
                                     "--preset", preset, "--pixel-size", "4", "--origin", "500000",
                                     "5000000", "0", "--set", "export.terrain_size=513"});
        if (const Outcome outcome = runThalweg(words); outcome.status != 0) {
            throw Error("{}", outcome.errors);
        }
        return json::parse(readText(out_ / "manifest.json"));
    }

    /// `top` is the value that stands for the top of the range.
    static GroundAt decoded(Raster values, const json& map, double top) {
        for (float& value : values.values) {
            value = mix(map["range"][0].get<double>(), map["range"][1].get<double>(), value / top);
        }
        return surfaceOfSamples(values, Point{map["extent"][0], map["extent"][3]} - utmOffset,
                                map["spacing"]);
    }

    GroundAt groundInPng(const json& manifest, double top) const {
        return decoded(Image(out_ / "heightmap.png").bands[0], manifest["heightmap"], top);
    }

    GroundAt groundInGlb(const std::string& file) const {
        return surfaceOfTriangles(trianglesInGlb(out_ / file, "terrain"));
    }

    /// At most the fraction `spared` of the shore is more than `gap` over the ground, and as little
    /// of the centre lines is under it.
    void checkMeeting(const std::vector<SceneTriangle>& water, const GroundAt& ground, double gap,
                      double spared) const {
        const std::vector<ScenePoint> shore = shorePointsOf(water);
        QVERIFY(shore.size() > 2000);
        const auto floating = std::ranges::count_if(shore, [&](const ScenePoint& point) {
            return !(point.height - ground(point.position) <= gap);
        });
        CHECK_NEAR(1.0 * floating / shore.size(), 0, spared);
        const GroundAt level = surfaceOfTriangles(water);
        for (const Polyline& line : lines_) {
            const auto buried = std::count_if(line.begin() + 5, line.end() - 5, [&](Point place) {
                return !(level(place) > ground(place));
            });
            CHECK_NEAR(1.0 * buried / line.size(), 0, 3 * spared);
        }
    }

    void checkMesh(const std::string& waterFile, const std::string& groundFile) const {
        checkMeeting(trianglesInGlb(out_ / waterFile, "water"), groundInGlb(groundFile), 0.005, 0);
    }

    void checkHeightmap(const std::vector<SceneTriangle>& water, const GroundAt& ground) const {
        checkMeeting(water, ground, 0.1, 0.01);
        for (const double north : {150.0, 380.0, 650.0, 880.0}) {
            CHECK_NEAR(ground({1000, north}), hillsideAt({1000, north}), 0.02);
        }
    }

private Q_SLOTS:
    void initTestCase() {
        writeDem("dem.tif", {});
        writeDem("holed.tif", {{900, 100}, {1000, 900}});
    }

    void aTerrainMeshHasTheShoreForAnEdge() {
        for (const char* preset : {"gltf", "threejs", "godot"}) {
            bake(preset);
            checkMesh("river.glb", "river.glb");
        }
        bake("flowmap", {"--outputs", "water_mesh,terrain_mesh"});
        checkMesh("water.glb", "terrain.glb");
    }

    void aHoleInTheDemLeavesNoShoreInTheAir() {
        bake("gltf", {}, "holed.tif");
        checkMesh("river.glb", "river.glb");
    }

    void theGroundGoesOnToTheEdgeOfAnExtent() {
        bake("gltf", {"--extent", "500400", "5000101", "501700", "5000903"});
        const GroundAt ground = groundInGlb("river.glb");
        int bankCount = 0;
        for (const auto& [place, height] :
             shorePointsOf(trianglesInGlb(out_ / "river.glb", "water"))) {
            const bool isCut = place.x < 400.01 || place.x > 1699.99;
            CHECK_NEAR(ground(place), height, isCut ? 5 : 0.005);
            bankCount += isCut ? 0 : 1;
        }
        QVERIFY(bankCount > 1000);
    }

    void unitysTerrainMeetsIt() {
        const json map = bake("unity")["heightmap"];
        const std::string bytes = readText(out_ / "terrain.raw");
        Raster values(513, 513);
        for (int pixel = 0; pixel < 513 * 513; ++pixel) {
            std::uint16_t value = 0;
            std::memcpy(&value, &bytes.at(2UL * pixel), sizeof(value));
            values.at(pixel % 513, 512 - pixel / 513) = value;
        }
        checkHeightmap(trianglesInObj(out_ / "water.obj"), decoded(values, map, 65536));
    }

    void unrealsLandscapeMeetsIt() {
        const json manifest = bake("unreal");
        checkHeightmap(trianglesInGlb(out_ / "water_mesh.glb", "water"),
                       groundInPng(manifest, 65536));
    }

    void terrain3dMeetsIt() {
        const json map = bake("godot")["terrain3d"];
        const Point northWest{map["corner"][0], -map["corner"][1].get<double>()};
        checkHeightmap(trianglesInGlb(out_ / map["model"].get<std::string>(), "water"),
                       surfaceOfSamples(readExrChannel(out_ / "terrain3d/heights.exr"), northWest,
                                        map["vertex_spacing"]));
    }

    void theFlowmapPresetsTwoGroundsBothMeetIt() {
        const json manifest = bake("flowmap", {"--outputs", "water_mesh,terrain_mesh,heightmap"});
        checkHeightmap(trianglesInGlb(out_ / "water.glb", "water"), groundInPng(manifest, 65535));
        checkMesh("water.glb", "terrain.glb");
    }

    void groundThatIsNotCarvedIsLeftAlone() {
        const GroundAt ground =
            groundInPng(bake("flowmap", {"--outputs", "heightmap", "--bypass", "carve"}), 65535);
        for (const Point place : lines_[0]) {
            CHECK_NEAR(ground(place), hillsideAt(place), 0.02);
        }
    }
};

THALWEG_TEST(ShoreTest)
#include "shore_test.moc"
