#include "studio/editor.h"

#include "document/edits.h"
#include "document/project_file.h"
#include "nodes/node_types.h"
#include "project/guide_edits.h"
#include "session/live_run.h"
#include "support/cliff.h"

#include <QPushButton>
#include <QSlider>

using namespace thalweg;

class FallToolsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Editor editor_;

private Q_SLOTS:
    void aMarkedDropIsRunKeptScrubbedAndAimed() {
        Session& session = editor_.session();
        editor_.window.project().adopt(loadProject(writeCliffProject(scratch_), allNodeTypes()), {},
                                       false);
        editor_.settle();
        editor_.look({0, 0}, 50);
        editor_.press({"A"});
        editor_.click(freeDropsOf(*session.world()->water).at(0).lip - utmOffset);
        QVERIFY(session.liveRun().isRunning());
        QCOMPARE(session.history().index(), 1);

        const auto awaitRest = [&] {
            QTRY_VERIFY_WITH_TIMEOUT(!session.liveRun().isRunning() && !session.liveRun().isBusy(),
                                     patienceMilliseconds);
        };
        editor_.type("cell_size", "0.3");
        editor_.type("settling", "1");
        QTRY_VERIFY_WITH_TIMEOUT(session.liveRun().fraction() > 0.02, patienceMilliseconds);
        editor_.type("frames", "2");
        awaitRest();
        QCOMPARE(session.liveRun().nodeId(), "waterfall");

        QTest::mouseClick(&editor_.find<QPushButton>("Reset"), Qt::LeftButton);
        editor_.type("frames", "20");
        editor_.type("settling", "10");
        QTest::mouseClick(&editor_.find<QPushButton>("Run"), Qt::LeftButton);
        awaitRest();
        // This one finds all of its frames on disk.
        QTest::mouseClick(&editor_.find<QPushButton>("Reset"), Qt::LeftButton);
        QTest::mouseClick(&editor_.find<QPushButton>("Run"), Qt::LeftButton);
        awaitRest();
        auto& keep = editor_.find<QPushButton>("Keep");
        QTRY_VERIFY_WITH_TIMEOUT(keep.isEnabled(), patienceMilliseconds);
        QTest::mouseClick(&keep, Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(editor_.document().node("waterfall").run, patienceMilliseconds);
        editor_.settle();

        auto& slider = editor_.find<QSlider>("frames");
        QCOMPARE(slider.maximum(), 16);
        QTest::keyClick(&slider, Qt::Key_End);
        QCOMPARE(session.heldFrame().value().frame, 15);

        editor_.choose("mode", "guide");
        editor_.drag({-3, -1}, {4, 2});
        QCOMPARE(guidesOf(editor_.document().node("waterfall")).all.size(), 1);
        session.history().setIndex(0);
        QVERIFY(editor_.document().find("waterfall") == nullptr);
    }
};

THALWEG_TEST(FallToolsTest)
#include "fall_tools_test.moc"
