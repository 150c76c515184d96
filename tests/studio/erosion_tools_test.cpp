#include "studio/editor.h"

#include "document/edits.h"
#include "document/project_file.h"
#include "document/simulation_cache.h"
#include "nodes/node_types.h"
#include "project/paint_edits.h"
#include "project/wiring.h"
#include "session/live_run.h"

#include <QLabel>
#include <QPushButton>

using namespace thalweg;

class ErosionToolsTest : public QObject {
    Q_OBJECT

    static constexpr Point slope{150, 0};

    Editor editor_;
    Document hills_;

    LiveRun& run() { return editor_.session().liveRun(); }
    int stepCount() { return editor_.session().history().index(); }
    std::string status() { return editor_.find<QLabel>("run status").text().toStdString(); }

    void rest() {
        QTRY_VERIFY_WITH_TIMEOUT(!run().isBusy(), patienceMilliseconds);
        editor_.settle();
    }
    void press(const QString& button) {
        QTest::mouseClick(&editor_.find<QPushButton>(button), Qt::LeftButton);
    }
    void erodeAndKeep() {
        editor_.find<QAction>("Erode").trigger();
        rest();
        press("Keep");
        rest();
    }

private Q_SLOTS:
    void initTestCase() {
        const Box box = boxAround(utmOffset, 400);
        hills_ = withUsualNode(withUsualNode(makeDocument("EPSG:32632", nullptr), fractalNode()),
                               erosionNode());
        hills_ = setParameter(hills_, "fractal", "extent",
                              Numbers{box.low.x, box.low.y, box.high.x, box.high.y});
        for (const char* setting :
             {"fractal.cell_size=10", "fractal.dome=120", "erosion.steps=600"}) {
            hills_ = applyAssignment(hills_, setting);
        }
    }

    void init() {
        run().reset();
        editor_.window.project().adopt(hills_, {}, false);
        editor_.settle();
        editor_.look({0, 0}, 800);
    }

    void aRunIsSteppedPausedAndReset() {
        const double before = editor_.heightAt(slope);
        editor_.session().select({.node = "erosion"});
        press("Step");
        rest();
        CHECK_CONTAINS(status(), "1 of 600 steps");
        press("Run");
        rest();
        CHECK_CONTAINS(status(), "600 of 600 steps");
        QVERIFY(editor_.heightAt(slope) != before);
        QVERIFY(
            editor_.session().frame()->tiles.sample(Layer::Picture, utmOffset + slope).value()[3] >
            0);

        press("Run");
        QTRY_VERIFY_WITH_TIMEOUT(status().find("600 of") == std::string::npos,
                                 patienceMilliseconds);
        press("Run");
        rest();
        press("Reset");
        rest();
        QCOMPARE(editor_.heightAt(slope), before);
        QVERIFY(editor_.document() == hills_ && stepCount() == 0);
    }

    void aKeptRunIsOneStepAndOpensAgain() {
        const double before = editor_.heightAt(slope);
        erodeAndKeep();
        const double after = editor_.heightAt(slope);
        QVERIFY(stepCount() == 1 && after != before);
        editor_.press(QKeySequence::Undo);
        rest();
        QCOMPARE(editor_.heightAt(slope), before);
        editor_.session().history().redo();

        const Scratch scratch;
        saveProject(editor_.document(), scratch / "hills.thalweg");
        editor_.window.project().adopt(loadProject(scratch / "hills.thalweg", allNodeTypes()), {},
                                       false);
        editor_.settle();
        editor_.look({0, 0}, 800);
        QCOMPARE(editor_.heightAt(slope), after);
        QVERIFY(editor_.session().world()->water->problems.empty());
    }

    void marksMakeARunStaleAndActInTheNext() {
        const double before = editor_.heightAt(slope);
        erodeAndKeep();
        editor_.press({"E"});
        editor_.choose("mode", "spring");
        editor_.click({-60, 40});
        editor_.choose("mode", "protect");
        editor_.type("radius", "90");
        editor_.drag({150, -80}, {150, 80});
        rest();
        QCOMPARE(erosionMarksOf(editor_.document()).springs.size(), 1);
        CHECK_CONTAINS(status(), "from before");
        erodeAndKeep();
        CHECK_NEAR(editor_.heightAt(slope), before, 1e-3);
    }

    void aRegionThatIsDraggedOutIsErodedAlone() {
        const Point outside{-150, 0};
        const std::array before{editor_.heightAt(slope), editor_.heightAt(outside)};
        editor_.press({"E"});
        editor_.choose("mode", "region");
        editor_.drag({20, -150}, {300, 150});
        rest();
        press("Keep");
        rest();
        QVERIFY(editor_.heightAt(slope) != before[0]);
        CHECK_NEAR(editor_.heightAt(outside), before[1], 0.05);
    }

    void closingAsksAboutARunThatIsNotKept() {
        editor_.session().select({.node = "erosion"});
        press("Step");
        rest();
        editor_.answerWith(QMessageBox::Cancel, "not been kept");
        QVERIFY(!editor_.window.project().mayClose());
    }

    void foundRiversCanBeEdited() {
        editor_.find<QAction>("Find rivers").trigger();
        editor_.settle();
        const std::size_t count = editor_.network().reaches.size();
        QVERIFY(count > 5 && stepCount() == 1);
        editor_.session().select({.reaches = {editor_.network().reaches.back()->id}});
        editor_.find<QAction>("Delete selection").trigger();
        QCOMPARE(editor_.network().reaches.size(), count - 1);
        editor_.session().select({.node = "extract"});
        press("Copy into the rivers");
        QCOMPARE(editor_.network().reaches.size(), count - 1);
    }
};

THALWEG_TEST(ErosionToolsTest)
#include "erosion_tools_test.moc"
