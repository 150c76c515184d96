#include "mesh_files/mesh_file.h"
#include "meshes/section.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/meshes.h"

#include <numbers>
#include <random>

using namespace thalweg;

class MeshFileTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    TestMesh block_ = blockOf({{1, 2}, {5, 4}}, -1, 6);

    std::vector<PlacedMesh> read(const std::string& name, const std::string& bytes,
                                 const std::string& axes = "y-up") const {
        return readMeshScene(scratch_.write(name, bytes), {axes});
    }

    std::vector<Ring> sectionAt(const TestMesh& mesh, double level) const {
        return sectionOf(read("cut.stl", stlOf(mesh), "z-up").front(),
                         [=](Point) { return level; });
    }

    static void checkIsBlock(const std::vector<PlacedMesh>& meshes, double scale = 1) {
        QCOMPARE(meshes.size(), 1);
        QCOMPARE(meshes[0].asset->triangles.size(), 12);
        const MeshBounds bounds = meshes[0].bounds();
        CHECK_NEAR(distance(bounds.plan.low, Point{1, 2} * scale), 0, 1e-5);
        CHECK_NEAR(distance(bounds.plan.high, Point{5, 4} * scale), 0, 1e-5);
        CHECK_NEAR(bounds.top, 6 * scale, 1e-5);
    }

    void checkRefused(const std::string& name, const std::string& bytes, const char* cause) const {
        const std::string message = errorOf([&] { read(name, bytes); });
        CHECK_CONTAINS(message, name);
        CHECK_CONTAINS(message, cause);
    }

private Q_SLOTS:
    void everyFormatGivesTheSameShape() {
        checkIsBlock(read("block.obj", objOf({{"block", block_}}), "blender"));
        checkIsBlock(read("block.ply", plyOf(block_), "blender"));
        checkIsBlock(read("Блок 1.STL", stlOf(block_), "blender"));
        checkIsBlock(read("block.stl", stlOf(block_), "east,north,up,cm"), 0.01);
    }

    void textAsWindowsSavesItGivesTheSameShape() {
        const auto saved = [](const std::string& text) {
            return "\xEF\xBB\xBF" +
                   QString::fromStdString(text).replace('\n', "\r\n").toStdString();
        };
        const std::string obj = objOf({{"block", block_}});
        checkIsBlock(read("block.obj", saved(obj.substr(obj.find("v ")))));
        checkIsBlock(read("block.ply", saved(plyOf(block_)), "z-up"));
    }

    void anObjsNumbersMayStartWithTheirPoint() {
        const auto meshes =
            read("chip.obj", "o a .5\nv .5 0 -.25\nv\t.75 .5 -.25\nv 0 0 -1\nf 1 2 3\n");
        const MeshBounds bounds = meshes.at(0).bounds();
        QVERIFY((bounds.plan.low == Point{0, 0.25} && bounds.plan.high == Point{0.75, 1}));
        QCOMPARE(bounds.top, 0.5);
    }

    /// The fuzzer's finding.
    void aFaceWithNoCornersIsRefused() {
        const std::string ply =
            "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n"
            "property float y\nproperty float z\nelement face 2\n"
            "property list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 2 1\n0\n";
        CHECK_CONTAINS(errorOf([&] { read("empty.ply", ply); }), "a face has no corners");
    }

    void collidersAndCoarserLevelsAreLeftOut() {
        const TestMesh other = blockOf({{0, 0}, {9, 9}}, 0, 9);
        const auto meshes = read(
            "rock.obj", objOf({{"rock_LOD0", block_}, {"rock_LOD1", other}, {"UCX_rock", other}}));
        checkIsBlock(meshes);
        QCOMPARE(meshes[0].asset->name, "rock_LOD0");
    }

    void badFilesAreNamedWithTheirCause() {
        const std::string ply = plyOf(ballOf({}, 1));
        const std::string stl = stlOf(block_);
        checkRefused("empty.obj", "", "empty");
        checkRefused("rock.fbx", "Kaydara FBX Binary", "Export it as glTF");
        checkRefused("points.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n", "no faces");
        checkRefused("nan.obj", "v 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3\n", "not a finite number");
        checkRefused("index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "out of range");
        checkRefused("far.obj", "v 0 0 0\nv 500000 0 0\nv 0 1 0\nf 1 2 3\n", "Check its unit");
        checkRefused("words.glb", "This is not a mesh.", "cannot be read as a mesh");
        checkRefused("other.glb", ply.substr(0, 40), "cannot be read as a mesh");
        checkRefused("short.stl", stl.substr(0, stl.size() - 70), "cut short");
        for (const double kept : {0.001, 0.2, 0.9}) {
            checkRefused("short.ply", ply.substr(0, static_cast<std::size_t>(kept * ply.size())),
                         "cut short");
        }
        CHECK_CONTAINS(errorOf([&] { read("block.stl", stl, "east,west,up"); }), "east,north,up");
    }

    void theLimitOnTrianglesIsStated() {
        std::string text = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
        for (std::size_t triangle = 0; triangle <= mostMeshTriangles; ++triangle) {
            text += "f 1 2 3\n";
        }
        checkRefused("large.obj", text, "2000001 triangles, and the limit is 2 million");
    }

    void aBallIsCutInItsExactCircle() {
        for (const double level : {-1.5, 0.1, 1.2}) {
            const std::vector<Ring> rings = sectionAt(ballOf({}, 2), level);
            QCOMPARE(rings.size(), 1);
            CHECK_NEAR(signedArea(rings[0]) / (std::numbers::pi * (4 - level * level)), 1, 0.01);
        }
        QVERIFY(sectionAt(ballOf({}, 2), 2.1).empty());
    }

    void holesDoubledFacesAndInnerShellsChangeNothing() {
        for (unsigned seed = 0; seed < 20; ++seed) {
            std::mt19937 chance(seed);
            TestMesh mesh = ballOf({}, 2);
            mesh.append(ballOf({0.3F, 0, 0}, 1));
            for (auto triangle : std::exchange(mesh.triangles, {})) {
                std::ranges::shuffle(triangle, chance);
                mesh.triangles.insert(mesh.triangles.end(), (chance() % 10 + 7) / 8, triangle);
            }
            const std::vector<Ring> rings = sectionAt(mesh, 0.1);
            QCOMPARE(rings.size(), 1);
            CHECK_NEAR(signedArea(rings[0]), std::numbers::pi * 3.99, 0.15);
        }
    }

    void aRockWithNoBackIsClosed() {
        TestMesh mesh = ballOf({}, 2);
        std::erase_if(mesh.triangles, [&](const auto& triangle) {
            return std::ranges::any_of(triangle, [&](int at) { return mesh.points[at].y < -1e-3; });
        });
        const std::vector<Ring> rings = sectionAt(mesh, 0.1);
        QCOMPARE(rings.size(), 1);
        CHECK_NEAR(signedArea(rings[0]), std::numbers::pi * 3.99 / 2, 0.1);
    }
};

THALWEG_TEST(MeshFileTest)
#include "mesh_file_test.moc"
