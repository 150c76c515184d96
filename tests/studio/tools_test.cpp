#include "studio/editor.h"

#include "project/paint_edits.h"
#include "support/evaluated.h"

#include <QLabel>

using namespace thalweg;

class ToolsTest : public QObject {
    Q_OBJECT

    Editor editor_;
    Document sample_;

    int stepCount() { return editor_.session().history().index(); }
    QString toast() {
        const auto& label = editor_.find<QLabel>("toast");
        return label.isVisible() ? label.text() : "";
    }
    void clickAll(const Polyline& places) {
        for (const Point place : places) {
            editor_.click(place);
        }
    }
    /// Runs the length of the view at y = 0, 20 m wide with 10 m³/s.
    void drawRiverOnPlain() {
        editor_.press(QKeySequence::New);
        editor_.settle();
        editor_.look({0, 0}, 400);
        editor_.press({"D"});
        editor_.type("discharge", "10");
        editor_.type("width", "20");
        clickAll({{-180, 0}, {0, 0}, {180, 0}});
        editor_.press(Qt::Key_Return);
        editor_.type("discharge", "");
        editor_.type("width", "");
        editor_.look({0, 0}, 400);
    }

private Q_SLOTS:
    void initTestCase() {
        editor_.openSample();
        sample_ = editor_.document();
    }

    void cleanup() {
        editor_.press(Qt::Key_Escape);
        editor_.window.project().adopt(sample_, {}, false);
        editor_.settle();
    }

    void riverStartedOnAnotherForks() {
        drawRiverOnPlain();
        CHECK_NEAR(editor_.dischargeThrough({100, 30}, {100, -30}), 10, 0.01);
        clickAll({{-60, 0}, {0, 60}, {150, 100}});
        editor_.press(Qt::Key_Return);
        editor_.settle();
        QCOMPARE(editor_.network().reaches.size(), 3);
        const double branch = editor_.dischargeThrough({100, 150}, {100, 40});
        QVERIFY(branch > 1);
        CHECK_NEAR(branch + editor_.dischargeThrough({100, 30}, {100, -30}), 10, 0.02);
    }

    void undoTakesBackAPointOfASketchFirst() {
        drawRiverOnPlain();
        clickAll({{-100, 100}, {0, 100}, {0, 150}});
        editor_.press(QKeySequence::Undo);
        editor_.press(Qt::Key_Return);
        QCOMPARE(stepCount(), 2);
        QVERIFY(distance(editor_.network().reaches.at(1)->points.back(),
                         utmOffset + Point{0, 100}) < 2);
    }

    void flowsThatMeetHeadOnAreAProblem() {
        drawRiverOnPlain();
        editor_.press({"S"});
        editor_.press({"V"});
        editor_.click({90, 3});
        editor_.press({"R"});
        editor_.settle();
        QCOMPARE(std::ranges::count(editor_.session().world()->water->problems, "dead-end",
                                    &Problem::kind),
                 1);
    }

    void escapeDropsDrag() {
        editor_.look({1400, 522}, 200);
        editor_.press({"B"});
        editor_.hold({1400, 535}, {1400, 551});
        editor_.settle();
        QVERIFY(editor_.isWet({1400, 545}));
        editor_.press(Qt::Key_Escape);
        editor_.release({1400, 551});
        QCOMPARE(stepCount(), 0);
        QVERIFY(!editor_.isWet({1400, 545}));
    }

    void crossingBanksAreRefused() {
        editor_.look({1400, 522}, 200);
        editor_.press({"B"});
        editor_.hold({1400, 535}, {1400, 480});
        CHECK_CONTAINS(toast().toStdString(), "banks");
        editor_.release({1400, 480});
        CHECK_NEAR(editor_.dischargeThrough({1400, 580}, {1400, 460}), 27, 0.05);
    }

    void bankDragsInOrbit() {
        editor_.press({"2"});
        editor_.look({1400, 522}, 200);
        editor_.press({"B"});
        editor_.drag({1400, 535}, {1400, 551});
        QVERIFY(editor_.isWet({1400, 545}));
        editor_.press({"1"});
    }

    void brushPushesBank() {
        drawRiverOnPlain();
        editor_.press({"B"});
        editor_.choose("mode", "push");
        editor_.drag({0, 10}, {0, 30});
        QVERIFY(editor_.isWet({0, 16}));
        editor_.choose("mode", "drag");
    }

    void selectionSplitsJoinsReversesAndDeletes() {
        drawRiverOnPlain();
        editor_.press({"V"});
        editor_.press({"S"});
        QCOMPARE(editor_.network().reaches.size(), 2);
        editor_.drag({-190, 60}, {190, -60});
        QCOMPARE(editor_.session().selection().reaches.size(), 2);
        editor_.press({"J"});
        QCOMPARE(editor_.network().reaches.size(), 1);
        editor_.press(QKeySequence::SelectAll);
        editor_.press({"R"});
        editor_.settle();
        CHECK_NEAR(editor_.dischargeThrough({100, 30}, {100, -30}), -10, 0.01);
        editor_.press(Qt::Key_Delete);
        QVERIFY(editor_.network().reaches.empty());
    }

    void endOfLineMoves() {
        drawRiverOnPlain();
        editor_.press({"V"});
        editor_.drag({180, 0}, {170, 60});
        QVERIFY(distance(editor_.network().reaches[0]->points.back(), utmOffset + Point{170, 60}) <
                2);
    }

    void lakeAndIslandAreDrawn() {
        drawRiverOnPlain();
        editor_.press({"L"});
        clickAll({{-70, -60}, {70, -60}, {70, 70}, {-70, 70}});
        editor_.press(Qt::Key_Return);
        editor_.press({"I"});
        clickAll({{-20, 25}, {20, 25}, {20, 50}, {-20, 50}});
        editor_.press(Qt::Key_Return);
        editor_.settle();
        QVERIFY(editor_.isWet({0, -45}));
        QVERIFY(!editor_.isWet({0, 38}));
        CHECK_NEAR(editor_.dischargeThrough({0, 120}, {0, -120}), 10, 0.02);
    }

    void sizeToolWidens() {
        drawRiverOnPlain();
        editor_.session().apply("Plain", withPlainChannels);
        editor_.press({"W"});
        editor_.drag({-30, 0}, {30, 0});
        editor_.type("40");
        editor_.settle();
        QVERIFY(editor_.isWet({0, 18}) && editor_.isWet({0, -18}));
        QVERIFY(!editor_.isWet({170, 18}));
    }

    void forkShareIsTyped() {
        editor_.look({1540, 500}, 400);
        editor_.press({"Q"});
        const Marks marks = editor_.viewport().driver().marks();
        QCOMPARE(marks.handles.size(), 2);
        const auto north =
            std::ranges::max(marks.handles, {}, [](const auto& each) { return each.position.y; });
        editor_.click(north.position - utmOffset);
        editor_.type("20");
        editor_.settle();
        CHECK_NEAR(editor_.dischargeThrough({1700, 750}, {1700, 500}), 0.2 * 27, 0.05);
    }

    void measuresDischarge() {
        editor_.look({1400, 522}, 200);
        editor_.press({"M"});
        editor_.drag({1400, 560}, {1400, 480});
        QTRY_VERIFY(editor_.viewport().driver().marks().labels.at(0).text.startsWith("27"));
        QCOMPARE(stepCount(), 0);
    }

    void terrainIsRaisedOverTheDem() {
        editor_.look({800, 250}, 300);
        const double before = editor_.heightAt({800, 250});
        editor_.press({"T"});
        editor_.drag({780, 250}, {820, 250});
        CHECK_NEAR(editor_.heightAt({800, 250}) - before, 2, 0.2);
        editor_.press(QKeySequence::Undo);
        editor_.settle();
        QCOMPARE(editor_.heightAt({800, 250}), before);
    }

    void statusBarReadsTheWater() {
        drawRiverOnPlain();
        editor_.press({"V"});
        editor_.click({90, 3});
        const std::string reading = editor_.find<QLabel>("reading").text().toStdString();
        CHECK_CONTAINS(reading, "speed 0.");
        CHECK_CONTAINS(reading, "depth");
    }
};

THALWEG_TEST(ToolsTest)
#include "tools_test.moc"
