#include "studio/editor.h"

#include "document/project_file.h"
#include "nodes/node_types.h"
#include "project/guide_edits.h"
#include "project/paint_edits.h"
#include "session/live_run.h"
#include "support/rocks.h"

#include <QPushButton>

using namespace thalweg;

class EddyToolsTest : public QObject {
    Q_OBJECT

    Editor editor_;

    LiveRun& run() { return editor_.session().liveRun(); }

    void press(const QString& button) {
        QTest::mouseClick(&editor_.find<QPushButton>(button), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(!run().isBusy(), patienceMilliseconds);
        editor_.settle();
    }

    /// As the tiles have it, from which sprites and patches read too.
    Point velocityAt(Point place) {
        const Texel texel =
            editor_.session().frame()->tiles.sample(Layer::Flow, utmOffset + place).value();
        return {texel[0], texel[1]};
    }

    void controlClick(Point place) {
        QTest::mouseClick(&editor_.viewport(), Qt::LeftButton, Qt::ControlModifier,
                          editor_.pixelOf(place));
    }

private Q_SLOTS:
    void init() {
        Reach channel = channelOf(120, 20, 1.5);
        for (Point& point : channel.points) {
            point += utmOffset;
        }
        editor_.window.project().adopt(
            documentWith({channel}, {cylinderAt(utmOffset + Point{-20, 0}, 2)}), {}, false);
        editor_.settle();
        editor_.look({0, 0}, 100);
    }

    void aStrokeIsOneStepAndIsSaved() {
        editor_.press({"H"});
        editor_.type("radius", "4");
        editor_.drag({10, -5}, {22, 5});
        editor_.settle();
        QCOMPARE(editor_.session().history().index(), 1);
        QCOMPARE_GT(velocityAt({16, 0}).y, 0.3);
        CHECK_NEAR(editor_.dischargeThrough({16, 12}, {16, -12}), 30, 0.3);

        const Scratch scratch;
        saveProject(editor_.document(), scratch / "combed.thalweg");
        const Document opened = loadProject(scratch / "combed.thalweg", allNodeTypes());
        QVERIFY(std::ranges::equal(combStrokesOf(opened), combStrokesOf(editor_.document())));

        controlClick({16, 0});
        editor_.settle();
        CHECK_NEAR(velocityAt({16, 0}).y, 0, 0.01);
        editor_.press(QKeySequence::Undo);
        QCOMPARE(combStrokesOf(editor_.document()).size(), 1);
    }

    void aRegionRunsLiveAndIsKept() {
        const Point wake{-17, 0};
        const Point authored = velocityAt(wake);
        editor_.press({"U"});
        editor_.drag({-35, -14}, {15, 14});
        QVERIFY(run().isRunning());
        QTRY_VERIFY_WITH_TIMEOUT(run().fraction() > 0.4, patienceMilliseconds);
        press("Run");
        QCOMPARE_GT(distance(velocityAt(wake), authored), 0.3);
        CHECK_NEAR(editor_.dischargeThrough({-10, 12}, {-10, -12}), 30, 0.3);
        press("Keep");
        QCOMPARE_LT(velocityAt(wake).x, 0);
        QCOMPARE(editor_.session().history().index(), 2);

        editor_.choose("mode", "guide");
        editor_.drag({-5, -5}, {8, 5});
        QCOMPARE(guidesOf(editor_.document().node("simulation")).all.size(), 1);
        controlClick({1.5, 0});
        QVERIFY(guidesOf(editor_.document().node("simulation")).all.empty());
    }
};

THALWEG_TEST(EddyToolsTest)
#include "eddy_tools_test.moc"
