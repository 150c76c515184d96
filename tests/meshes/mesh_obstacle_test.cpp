#include "document/edits.h"
#include "project/mesh_edits.h"

#include "support/checks.h"
#include "support/meshes.h"
#include "support/valleys.h"

using namespace thalweg;

class MeshObstacleTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Document valley_ = setOrigin(valleyProject(scratch_, valleyFalling(0.002)), {utmOffset, 0});
    double level_ = Gauged(valley_).levelAt({300, 0});

    Document with(const TestMesh& mesh, const std::string& use = "scene") const {
        return withMeshes(valley_, {scratch_.write("stone.stl", stlOf(mesh))}, use, "z-up");
    }

private Q_SLOTS:
    void aBridgeBlocksWithItsPiersOnly() {
        TestMesh bridge = blockOf({{297, -15}, {303, 15}}, level_ + 2, level_ + 3);
        for (const double north : {-3.0, 3.0}) {
            bridge.append(blockOf({{298, north - 0.5}, {302, north + 0.5}}, 90, level_ + 2));
        }
        const Gauged river(with(bridge));
        CHECK_NEAR(river.wetWidthAt(300), Gauged(valley_).wetWidthAt(300) - 2, 0.25);
        QVERIFY(river.depthAt({300, 3}) == 0 && river.depthAt({297.5, 3}) > 0);
        CHECK_NEAR(river.dischargeAt(300), 6, 0.15);
    }

    void aDeckWithOneSideKeepsItsPiers() {
        const auto height = static_cast<float>(level_ + 3);
        TestMesh bridge = sheetOf(1, 1, [&](Point at) {
            return Vector3{static_cast<float>(296 + 8 * at.x), static_cast<float>(56 * at.y - 28),
                           height};
        });
        bridge.append(blockOf({{298, 2.5}, {302, 3.5}}, 90, level_ + 2.9));
        QCOMPARE(Gauged(with(bridge)).depthAt({300, 3}), 0);
    }

    void waterRunsBetweenTwoBareWalls() {
        TestMesh flume;
        for (const float north : {-3.F, 3.F}) {
            flume.append(sheetOf(1, 1, [&](Point at) {
                return Vector3{static_cast<float>(290 + 20 * at.x), north,
                               static_cast<float>(90 + 20 * at.y)};
            }));
        }
        const Gauged river(with(flume));
        QVERIFY(river.speedAt({300, 0}) > 0.2 && river.depthAt({300, 3}) == 0);
    }

    void theOutlineIsTakenAtTheWatersLevel() {
        // A ball of radius 2.5 whose centre is 2 m over the water cuts it in a circle of 1.5.
        const Gauged river(with(ballOf({300, 0, static_cast<float>(level_ + 2)}, 2.5F)));
        CHECK_NEAR(Gauged(valley_).wetWidthAt(300) - river.wetWidthAt(300), 3, 0.3);
    }

    void waterRunsOverWhatIsSubmerged() {
        const Gauged river(with(blockOf({{297, -2}, {303, 2}}, 90, level_ - 0.25)));
        QVERIFY(Gauged(valley_).depthAt({300, 0}) > 0.45);
        CHECK_NEAR(river.depthAt({300, 0}), 0.25, 0.05);
        QVERIFY(river.speedAt({300, 0}) > 0.2);
        CHECK_NEAR(river.dischargeAt(300), 6, 0.15);
    }

    void wavesAndFoamFollowTheMesh() {
        const Gauged river(with(blockOf({{299, -1}, {301, 1}}, 90, level_ + 1)));
        QVERIFY(river.foamAt(utmOffset + Point{302, 0}) >
                Gauged(valley_).foamAt(utmOffset + Point{302, 0}) + 0.05);
    }

    void aChangedFileIsReadAgain() {
        const auto evaluator = std::make_shared<Evaluator>();
        const Document document = with(blockOf({{299, 1}, {301, 3}}, 90, 110));
        QCOMPARE(Gauged(document, evaluator).depthAt({300, 2}), 0);
        TestMesh changed = blockOf({{299, -3}, {301, -1}}, 90, 110);
        changed.append(blockOf({{0, 99}, {1, 100}}, 0, 1));
        with(changed);
        const Gauged river(document, evaluator);
        QVERIFY(river.depthAt({300, 2}) > 0 && river.depthAt({300, -2}) == 0);
    }

    void anAssetIsPlacedByName() {
        const Document document = with(blockOf({{-2, -0.5}, {2, 0.5}}, 0, 3), "assets");
        const Gauged river(
            withScript(document, R"({"edit": "add-obstacle", "at": [300, 0], "asset": "stone"})"));
        QVERIFY(river.depthAt({301.8, 0.3}) == 0 && river.depthAt({300, 0.8}) > 0);
        CHECK_CONTAINS(
            errorOf([&] {
                withScript(document, R"({"edit": "add-obstacle", "at": [300, 0], "asset": "log"})");
            }),
            "assets are: stone");
    }

    void aSceneThatMissesTheWaterSaysSo() {
        const Gauged river(with(blockOf({{299, -1}, {301, 1}}, 0, 2)));
        QCOMPARE(std::ranges::count(river.problemKinds(), "dry-meshes"), 1);
        CHECK_NEAR(river.depthAt({300, 0}), Gauged(valley_).depthAt({300, 0}), 0.01);
    }
};

THALWEG_TEST(MeshObstacleTest)
#include "mesh_obstacle_test.moc"
