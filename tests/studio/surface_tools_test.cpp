#include "studio/editor.h"

#include "project/obstacle_edits.h"
#include "project/project_origin.h"
#include "project/wiring.h"
#include "support/evaluated.h"
#include "support/rocks.h"

#include <QComboBox>

using namespace thalweg;

class SurfaceToolsTest : public QObject {
    Q_OBJECT

    Editor editor_;
    Document plain_;

    const Obstacles& obstacles() { return obstaclesOf(editor_.document()); }
    int stepCount() { return editor_.session().history().index(); }

    bool isWet(Point place) {
        editor_.settle();
        return editor_.isWet(place);
    }

    double shownFoamAt(Point place) {
        editor_.settle();
        return editor_.session()
            .frame()
            ->tiles.sample(Layer::Surface, utmOffset + place)
            .value_or(Texel())[0];
    }

private Q_SLOTS:
    void initTestCase() {
        Reach river = channelOf(200, 20, 1.5);
        std::ranges::for_each(river.points, [](Point& point) { point += utmOffset; });
        plain_ = withOrigin(documentWith({river}, {}));
    }

    void init() {
        editor_.window.project().adopt(plain_, {}, false);
        editor_.settle();
        editor_.look({0, 0}, 40);
    }

    void aToolEditsTheSelectedNodeAndSaysWhich() {
        editor_.session().apply("Add",
                                [](const Document& old) { return withUsualNode(old, foamNode()); });
        editor_.press({"G"});
        const auto& shown = editor_.find<QComboBox>("editedNode");
        QCOMPARE(shown.currentText(), "Edits the node: Foam 2");
        editor_.click({0, 5});
        QVERIFY(editor_.document().node("foam2").data && !editor_.document().node("foam").data);
        editor_.session().select({.node = "foam"});
        QCOMPARE(shown.currentText(), "Edits the node: Foam");
        editor_.click({0, -5});
        QVERIFY(editor_.document().node("foam").data);
        QVERIFY(shownFoamAt({1, 5}) > 0.2 && shownFoamAt({1, -5}) > 0.2);
    }

    void aRockIsPlacedMovedTurnedScaledAndDeleted() {
        editor_.press({"O"});
        editor_.click({0, 0});
        QVERIFY(!isWet({0, 0}));
        QVERIFY(editor_.session().frame()->obstacles.front().flow);

        editor_.hold({0, 0}, {4, 3});
        QVERIFY(isWet({0, 0}) && !isWet({4, 3}));
        editor_.release({4, 3});
        CHECK_NEAR(editor_.dischargeThrough({4, 12}, {4, -12}), 30, 0.1);

        editor_.type("heading", "90");
        const Obstacle before = *obstacles().front();
        const double tip =
            before.solid.length / 2 + 16.5 * editor_.viewport().camera().metresPerPixel;
        editor_.drag({4 + tip, 3}, {4, 3 - tip - 1});
        CHECK_NEAR(std::abs(obstacles().front()->heading), 180, 4);
        CHECK_NEAR(obstacles().front()->solid.length, before.solid.length + 2, 0.2);
        QVERIFY(obstacles().front()->solid.height > before.solid.height);

        editor_.press(Qt::Key_Delete);
        QVERIFY(obstacles().empty() && isWet({4, 3}));
        QCOMPARE(stepCount(), 5);
        editor_.session().history().setIndex(0);
        QVERIFY(editor_.document() == plain_);
    }

    void aLogIsDraggedOutAndShapedInTheInspector() {
        editor_.press({"O"});
        editor_.choose("kind", "log");
        editor_.drag({-3, -3}, {3, 3});
        QVERIFY(!isWet({0, 0}));
        editor_.press({"V"});
        editor_.click({0, 0});
        editor_.type("bend", "0");
        QVERIFY(!isWet({2, 2}) && isWet({2, -2}));
        QCOMPARE(obstacles().front()->solid.kind, SolidKind::Log);
    }

    void scatteredRocksLieInTheWaterAndApart() {
        editor_.press({"K"});
        editor_.choose("mode", "separate");
        editor_.type("radius", "6");
        editor_.drag({-15, 7}, {15, 7});
        QCOMPARE(stepCount(), 1);
        QVERIFY(obstacles().size() > 8);
        for (const auto& rock : obstacles()) {
            QVERIFY(rock->position.y - utmOffset.y < 10 + rock->radius);
            QCOMPARE(ObstacleSet(obstacles()).touching(rock->bounds).size(), 1);
        }
        CHECK_NEAR(editor_.dischargeThrough({0, 12}, {0, -12}), 30, 0.1);
    }

    void foamIsBrushedOnAndOff() {
        editor_.press({"G"});
        editor_.drag({-10, 3}, {-10, -3});
        QVERIFY(shownFoamAt({-9, 0}) > 0.4 && shownFoamAt({0, 0}) > 0.1);
        editor_.choose("mode", "remove");
        editor_.type("strength", "1");
        editor_.drag({-5, 8}, {-5, -8});
        QVERIFY(shownFoamAt({0, 0}) < 0.02);
        editor_.press(QKeySequence::Undo);
        CHECK_NEAR(shownFoamAt({0, 0}), Evaluated(editor_.document()).foamAt(utmOffset), 0.02);
    }

    void theViewSwitchesSurface() {
        for (const auto& [keys, surface] : {std::pair("Alt+2", Surface::Sprites),
                                            {"Alt+3", Surface::Patches},
                                            {"Alt+1", Surface::FlowMap}}) {
            editor_.press({keys});
            editor_.settle();
            QCOMPARE(editor_.viewport().display().surface, surface);
        }
    }
};

THALWEG_TEST(SurfaceToolsTest)
#include "surface_tools_test.moc"
