#include "mesh_files/mesh_file.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/meshes.h"
#include "support/valleys.h"

using namespace thalweg;
using nlohmann::json;

class UvTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;

    Scratch scratch_;
    ScratchPath out_ = scratch_ / "out";
    std::string river_ = scratch_.write("river.geojson", geoJsonOf({valleyRiver()}).dump());
    double speed_ = 0; ///< It is that of mid-stream, which runs east.

    /// A piece of the river, 20 m square, that starts at an x.
    static TestMesh pieceFrom(double west, const std::function<Point(Point)>& uvAt) {
        return sheetOf(
            4, 4,
            [=](Point at) {
                return Vector3{static_cast<float>(west + 20 * at.x),
                               static_cast<float>(20 * at.y - 10), 0};
            },
            uvAt);
    }

    Outcome bake(Words words) const {
        words.insert(words.begin(), {"bake", river_, "--origin", "500000", "5000000", "0", "--set",
                                     "channel.naturalness=0", "-o", out_});
        return runThalweg(words);
    }

    Outcome bakeInto(const TestMesh& mesh, Words words = {}) const {
        words.insert(words.end(),
                     {"--preset", "uv", "--set", "export.texture_size=256", "--set",
                      "export.mesh=" + scratch_.write("mine.obj", objOf({{"mine", mesh}}))});
        return bake(words);
    }

    json manifest() const { return json::parse(readText(out_ / "manifest.json")); }

    Point flowIn(const Image& image, Point uv) const {
        const auto decoded = [&](int band) {
            const Raster& values = image.bands[band];
            const double top = std::exp2(manifest()["bits"].get<int>()) - 1;
            return 2 *
                       values.at(static_cast<int>(uv.x * values.columns),
                                 static_cast<int>((1 - uv.y) * values.rows)) /
                       top -
                   1;
        };
        return Point{decoded(0), decoded(1)} * manifest()["max_speed"].get<double>();
    }

    void checkFlow(const std::string& file, Point uv, Point direction) const {
        CHECK_NEAR(distance(flowIn(Image(out_ / file), uv) / speed_, direction), 0, 0.03);
    }

private Q_SLOTS:
    void initTestCase() {
        QCOMPARE(bake({"--preset", "gis"}).status, 0);
        speed_ = Image(out_ / "velocity.tif").at(utmOffset + Point{300, 0});
        QVERIFY(speed_ > 0.3);
    }

    void flowRunsAlongEachIslandsOwnAxes() {
        const Point turn{0.6, 0.8};
        TestMesh mesh = pieceFrom(200, [](Point at) { return Point{0.05, 0.05} + at * 0.4; });
        mesh.append(
            pieceFrom(220, [](Point at) { return Point{0.95 - 0.4 * at.x, 0.05 + 0.4 * at.y}; }));
        mesh.append(
            pieceFrom(240, [](Point at) { return Point{0.05 + 0.4 * at.y, 0.55 + 0.4 * at.x}; }));
        mesh.append(pieceFrom(260, [&](Point at) {
            return Point{0.75, 0.75} + (turn * (at.x - 0.5) + leftOf(turn) * (at.y - 0.5)) * 0.3;
        }));
        const Outcome outcome = bakeInto(mesh);
        QVERIFY2(outcome.status == 0 && outcome.errors.find("overlap") == std::string::npos,
                 outcome.errors.c_str());
        checkFlow("flow.png", {0.25, 0.25}, {1, 0});
        checkFlow("flow.png", {0.75, 0.25}, {-1, 0});
        checkFlow("flow.png", {0.25, 0.75}, {0, 1});
        checkFlow("flow.png", {0.75, 0.75}, turn);
        // The padding is 8 texels.
        checkFlow("flow.png", {0.45 + 6.0 / 256, 0.25}, {1, 0});
        checkFlow("flow.png", {0.45 + 11.0 / 256, 0.25}, {0, 0});
    }

    void eachUdimGetsItsFile() {
        TestMesh mesh = pieceFrom(200, [](Point at) { return at; });
        mesh.append(pieceFrom(220, [](Point at) { return Point{2 - at.x, 1 + at.y}; }));
        QCOMPARE(bakeInto(mesh).status, 0);
        QCOMPARE(manifest()["tiles"].size(), 2);
        checkFlow("flow.1001.png", {0.5, 0.5}, {1, 0});
        checkFlow("flow.1012.png", {0.5, 0.5}, {-1, 0});
    }

    void overlapsAreReported() {
        TestMesh mesh = pieceFrom(200, [](Point at) { return at; });
        mesh.append(pieceFrom(220, [](Point at) { return at / 2; }));
        CHECK_CONTAINS(bakeInto(mesh).errors, "mine.obj: its UVs overlap in 25%");
    }

    void aMeshThatCannotTakeAMapSaysWhy() {
        CHECK_CONTAINS(bakeInto(pieceFrom(200, {})).errors, "mine.obj: it has no UVs");
        CHECK_CONTAINS(bakeInto(pieceFrom(200, [](Point at) { return at * 40; })).errors,
                       "UVs run from");
        CHECK_CONTAINS(bakeInto(pieceFrom(9000, [](Point at) { return at; })).errors,
                       "from the water");
        CHECK_CONTAINS(
            bakeInto(pieceFrom(200, [](Point at) { return at; }), {"--set", "export.uv_set=2"})
                .errors,
            "it has 1 UV sets");
    }

    void vertexColoursHoldTheFlow() {
        const TestMesh mesh = pieceFrom(200, [](Point at) { return Point{at.y, 1 - at.x}; });
        QCOMPARE(bakeInto(mesh, {"--set", "export.vertex_colours=on"}).status, 0);
        const PlacedMesh back = readMeshScene(out_ / "river.glb", {}).front();
        int count = 0;
        for (int vertex = 0; vertex < std::ssize(back.asset->colours); ++vertex) {
            if (const Vector3 colour = back.asset->colours[vertex]; back.placeOf(vertex).y == 0) {
                const Point flow = Point{2 * colour.x - 1, 2 * colour.y - 1} *
                                   manifest()["max_speed"].get<double>();
                CHECK_NEAR(distance(flow / speed_, {0, -1}), 0, 0.03);
                ++count;
            }
        }
        QCOMPARE(count, 5);
    }

    void ourOwnMeshFillsOneTexture() {
        const Outcome outcome = bake({"--preset", "uv"});
        QVERIFY2(outcome.status == 0 && outcome.errors.find("overlap") == std::string::npos,
                 outcome.errors.c_str());
        const PlacedMesh mesh = readMeshScene(out_ / "river.glb", {}).front();
        const std::vector<Point>& uvs = mesh.asset->uvSets.at(0);
        const Image flow(out_ / "flow.png");
        double filled = 0;
        for (const auto& triangle : mesh.asset->triangles) {
            const auto [a, b, c] = triangle;
            filled += std::abs(cross(uvs[b] - uvs[a], uvs[c] - uvs[a])) / 2;
            const auto plan = mesh.planOf(triangle);
            if (const Point middle = (plan[0] + plan[1] + plan[2]) / 3;
                std::abs(middle.y) < 1 && std::abs(middle.x - 300) < 200) {
                CHECK_NEAR(norm(flowIn(flow, (uvs[a] + uvs[b] + uvs[c]) / 3)) / speed_, 1, 0.05);
            }
        }
        // Laid out as on the map, it would fill 2%.
        QVERIFY2(filled > 0.5, qPrintable(QString::number(filled)));
    }
};

THALWEG_TEST(UvTest)
#include "uv_test.moc"
