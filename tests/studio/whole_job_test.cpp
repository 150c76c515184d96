#include "session/live_run.h"
#include "studio/editor.h"
#include "values/values.h"

#include "dialogs/export_dialog.h"
#include "dialogs/import_dialog.h"
#include "document/edits.h"
#include "project/paint_edits.h"
#include "project/wiring.h"
#include "samples/samples.h"
#include "support/qt_text.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

using namespace thalweg;

namespace {

/// From the exported rasters alone, as an engine would see it.
double exportedDischarge(const std::filesystem::path& folder, Point from, Point to) {
    constexpr int steps = 4000;
    const Image velocity(folder / "velocity.tif");
    const Image depth(folder / "depth.tif");
    double discharge = 0;
    for (int step = 0; step < steps; ++step) {
        const Point at = utmOffset + mix(from, to, (step + 0.5) / steps);
        const Point flow = Point{velocity.at(at, 0), velocity.at(at, 1)} * depth.at(at);
        discharge += isFinite(flow) ? cross(to - from, flow) / steps : 0;
    }
    return discharge;
}

} // namespace

/// Does one job from import to export, so each step goes on from the one before.
class WholeJobTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Editor editor_;
    std::vector<Document> steps_;

    void noteStep() {
        editor_.settle();
        steps_.push_back(editor_.document());
        QCOMPARE(editor_.session().history().count() + 1, std::ssize(steps_));
    }

private Q_SLOTS:
    void imports() {
        writeSample("valley", scratch_ / "gis");
        editor_.answerWithFiles({scratch_ / "gis/valley_rivers.shp",
                                 scratch_ / "gis/valley_lakes.shp",
                                 scratch_ / "gis/valley_dem.tif"});
        QString picked;
        editor_.answer<ImportDialog>([&](ImportDialog&) {
            auto& accept = editor_.find<QPushButton>("import");
            QTRY_VERIFY_WITH_TIMEOUT(accept.isEnabled(), 60'000);
            picked = editor_.find<QComboBox>("discharge_field").currentText();
            QTest::mouseClick(&accept, Qt::LeftButton);
        });
        editor_.press({"Ctrl+I"});
        noteStep();
        QCOMPARE(picked, "discharge (picked)");
        QVERIFY(editor_.window.isWindowModified());
        QVERIFY(editor_.session().world()->terrain);
        CHECK_NEAR(editor_.dischargeThrough({1400, 580}, {1400, 460}), 27, 0.05);
    }

    void drawsTributary() {
        editor_.look({930, 520}, 420);
        editor_.press({"D"});
        for (const Point place : {Point{880, 690},
                                  {912, 670},
                                  {925, 640},
                                  {922, 595},
                                  {940, 555},
                                  {968, 530},
                                  {970, 498}}) {
            editor_.click(place);
        }
        noteStep();
        QVERIFY(editor_.isWet({925, 640}));
        // A quarter of the 24 m³/s that it joins.
        CHECK_NEAR(editor_.dischargeThrough({1400, 580}, {1400, 460}), 33, 0.05);
    }

    void dragsBank() {
        editor_.look({1400, 522}, 200);
        QVERIFY(!editor_.isWet({1400, 545}));
        editor_.press({"B"});
        editor_.drag(editor_.bankSouthOf({1400, 545}), {1400, 551});
        noteStep();
        QVERIFY(editor_.isWet({1400, 548}) && !editor_.isWet({1400, 554}));
        QVERIFY(!editor_.isWet({1400, 500}));
    }

    void movesConfluence() {
        editor_.look({960, 520}, 240);
        editor_.press({"C"});
        editor_.drag({970, 498}, {1000, 503});
        noteStep();
        const auto junction = editor_.session().map().endNear(utmOffset + Point{1000, 503}, 3);
        QVERIFY(junction && editor_.session().map().junctionAt(*junction).degree() == 3);
    }

    void changesDischarge() {
        editor_.look({930, 600}, 300);
        editor_.press({"Q"});
        editor_.click({912, 670});
        editor_.type("10");
        noteStep();
        QCOMPARE(pinsOf(editor_.document()).size(), 1);
        CHECK_NEAR(editor_.dischargeThrough({1400, 580}, {1400, 460}), 37, 0.05);
    }

    void placesRock() {
        editor_.look({1400, 528}, 90);
        editor_.press({"O"});
        editor_.drag({1378, 519}, {1382, 521});
        noteStep();
        QVERIFY(editor_.session().world()->water->field.layout().obstacles->all().size() == 1);
    }

    void combsEddy() {
        const Point bay{1404, 541};
        const auto eastwardAt = [&](Point place) {
            return editor_.session().frame()->tiles.velocityAt(utmOffset + place).value().x;
        };
        QCOMPARE_GT(eastwardAt(bay + Point{0, 4}), 0);
        editor_.press({"H"});
        editor_.choose("mode", "anticlockwise");
        editor_.type("radius", "8");
        editor_.click(bay);
        noteStep();
        QCOMPARE_LT(eastwardAt(bay + Point{0, 4}), 0);
    }

    void erodesSlopes() {
        const LiveRun& run = editor_.session().liveRun();
        const double levelBefore = editor_.heightAt({1400, 512});
        editor_.find<QAction>("Erode").trigger();
        steps_.push_back(editor_.document());
        editor_.type("cell_size", "8");
        QTRY_VERIFY_WITH_TIMEOUT(!run.isBusy(), 600'000);
        noteStep();
        QTest::mouseClick(&editor_.find<QPushButton>("Keep"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(!run.isBusy(), 600'000);
        noteStep();
        QVERIFY(editor_.session().world()->terrain->erosion);
        QCOMPARE_LT(editor_.heightAt({1400, 512}), levelBefore + 0.1);
        editor_.press({"V"});
        editor_.press({"2"});
        QVERIFY(editor_.viewport().camera().mode == ViewMode::Orbit);
        editor_.look({1100, 520}, 700);
        editor_.press({"1"});
    }

    void undoesAndRedoes() {
        for (auto step = std::ssize(steps_) - 2; step >= 0; --step) {
            editor_.press(QKeySequence::Undo);
            QVERIFY(editor_.document() == steps_[step]);
        }
        editor_.settle();
        QVERIFY(!editor_.isWet({925, 640}));
        for (std::size_t step = 1; step < steps_.size(); ++step) {
            editor_.press({"Ctrl+Shift+Z"});
            QVERIFY(editor_.document() == steps_[step]);
        }
    }

    void savesAndReopens() {
        editor_.answerWithFiles({scratch_ / "job.thalweg"});
        editor_.press(QKeySequence::Save);
        QVERIFY(!editor_.window.isWindowModified());
        editor_.press({"Ctrl+W"});
        QVERIFY(editor_.network().reaches.empty());
        editor_.answerWithFiles({scratch_ / "job.thalweg"});
        editor_.press(QKeySequence::Open);
        QVERIFY(editor_.document() == steps_.back());
        QCOMPARE(ProjectFiles::recent(), {pathText(scratch_ / "job.thalweg")});
    }

    void exportsConservedWater() {
        const std::filesystem::path folder = scratch_ / "maps";
        QString status;
        editor_.answer<ExportDialog>([&](ExportDialog& dialog) {
            editor_.choosePreset("GIS");
            editor_.type("pixel_size", "0.5");
            editor_.type("folder", pathText(folder));
            status = editor_.find<QLabel>("status").text();
            dialog.reject();
        });
        editor_.press({"Ctrl+E"});
        CHECK_CONTAINS(status.toStdString(), "Wrote");
        CHECK_NEAR(exportedDischarge(folder, {925, 460}, {925, 540}), -24, 0.24);
        CHECK_NEAR(exportedDischarge(folder, {890, 640}, {980, 640}), -10, 0.1);
        CHECK_NEAR(exportedDischarge(folder, {1028, 470}, {1028, 550}), -34, 0.34);
        CHECK_NEAR(exportedDischarge(folder, {1400, 460}, {1400, 580}), -37, 0.37);
        CHECK_NEAR(exportedDischarge(folder, {1700, 250}, {1700, 750}), -37, 0.37);
    }

    void exportsAgainWithOneKey() {
        editor_.look({930, 600}, 300);
        editor_.press({"Q"});
        editor_.click({912, 670});
        editor_.type("4");
        editor_.press(Qt::Key_F5);
        CHECK_NEAR(exportedDischarge(scratch_ / "maps", {1400, 460}, {1400, 580}), -31, 0.31);
    }

    void eachPresetKeepsToItsOwnFolder() {
        editor_.answer<ExportDialog>([&](ExportDialog& dialog) {
            for (const char* preset : {"Flow maps", "three.js", "Godot"}) {
                editor_.choosePreset(preset);
                QTest::qWait(100);
            }
            editor_.choose("godot_version", "4");
            QTest::qWait(100);
            const auto& version = editor_.find<QComboBox>("godot_version");
            const bool isShown = version.isVisible() && version.height() > 10;
            editor_.choosePreset("Flow maps");
            editor_.type("pixel_size", "2");
            QTest::mouseClick(&editor_.find<QPushButton>("export"), Qt::LeftButton);
            dialog.reject();
            QVERIFY(isShown);
        });
        editor_.press({"Ctrl+E"});
        const auto flowMaps = contentsOf(scratch_ / "job-flowmap");
        editor_.press(QKeySequence::Undo);
        std::filesystem::remove_all(scratch_ / "maps");
        editor_.press(Qt::Key_F5);
        QVERIFY(std::filesystem::exists(scratch_ / "maps/velocity.tif"));
        QVERIFY(flowMaps.size() > 3 && contentsOf(scratch_ / "job-flowmap") == flowMaps);
    }

    void exportsAllNodesOrOne() {
        editor_.session().apply("Add", [](const Document& old) {
            return applyAssignment(withUsualNode(old, exportNode()), "export2.pixel_size=4");
        });
        editor_.press(Qt::Key_F5);
        QVERIFY(std::filesystem::exists(scratch_ / "maps/export2/manifest.json"));
        editor_.answer<ExportDialog>([&](ExportDialog& dialog) {
            editor_.choose("exportNode", "Export only “Export 2”");
            QTest::mouseClick(&editor_.find<QPushButton>("export"), Qt::LeftButton);
            dialog.reject();
        });
        editor_.press({"Ctrl+E"});
        QVERIFY(contentsOf(scratch_ / "job-flowmap-export2") ==
                contentsOf(scratch_ / "maps/export2"));
    }
};

THALWEG_TEST(WholeJobTest)
#include "whole_job_test.moc"
