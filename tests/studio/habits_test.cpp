#include "studio/editor.h"

#include "dialogs/export_dialog.h"
#include "dialogs/import_dialog.h"
#include "dialogs/map_view.h"
#include "editing/curves.h"
#include "geometry/polyline.h"
#include "panels/outliner.h"
#include "project/export_regions.h"
#include "project/obstacle_edits.h"
#include "samples/samples.h"
#include "support/networks.h"
#include "support/qt_text.h"
#include "support/valleys.h"
#include "window/commands.h"

#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeWidget>

using namespace thalweg;

class HabitsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Editor editor_;
    Document valley_;

    QList<QTreeWidgetItem*> linesCalled(const QString& title) {
        QTest::qWait(1);
        return editor_.find<QTreeWidget>("outline").findItems(title, Qt::MatchExactly |
                                                                         Qt::MatchRecursive);
    }

    void clickInOutliner(const QString& title, int column) {
        auto& tree = editor_.find<QTreeWidget>("outline");
        const QList<QTreeWidgetItem*> lines = linesCalled(title);
        QCOMPARE(lines.size(), 1);
        tree.scrollToItem(lines.front());
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, {},
                          tree.visualRect(tree.indexFromItem(lines.front(), column)).center());
        editor_.settle();
    }

    void runCommand(const QString& words) {
        editor_.answer<QDialog>([&](QDialog&) { editor_.type("command", words); });
        editor_.press({"Ctrl+K"});
        editor_.settle();
    }

    QString sourceOf(const QString& field) { return editor_.find<QLabel>(field + "_label").text(); }

private Q_SLOTS:
    void initTestCase() {
        valley_ = withScript(valleyProject(scratch_, valleyFalling(0.002)),
                             R"({"edit": "add-obstacle", "at": [300, 0], "radius": 2})");
        valley_ = withLabel(valley_, {.reaches = {1}}, {"Mill Brook"});
    }

    void init() {
        editor_.window.project().adopt(valley_, {}, false);
        editor_.settle();
        editor_.look({300, 0}, 120);
    }

    void theOutlinerFindsRenamesHidesAndLocks() {
        editor_.press(QKeySequence::Find);
        editor_.type("mill");
        QVERIFY(linesCalled("Rock 1").empty());
        clickInOutliner("Mill Brook", Outliner::TitleColumn);
        QCOMPARE(editor_.session().selection().reaches.size(), 1U);
        editor_.press({"F2"});
        editor_.type("Millrace");
        QTRY_COMPARE(editor_.network().reaches[0]->name, "Millrace");

        editor_.type("search", "");
        clickInOutliner("Rock 1", Outliner::EyeColumn);
        QVERIFY(editor_.isWet({300, 0}));
        clickInOutliner("Millrace", Outliner::LockColumn);
        const Document locked = editor_.document();
        editor_.drag({320, 0}, {320, 20});
        QVERIFY(editor_.document() == locked && editor_.session().selection().reaches.empty());
        editor_.session().history().setIndex(0);
        editor_.settle();
        QVERIFY(!editor_.isWet({300, 0}) && linesCalled("Mill Brook").size() == 1);
    }

    void aRockIsDuplicatedPlacedAndPastedIntoAnotherProject() {
        editor_.click({300, 0});
        editor_.press({"Ctrl+D"});
        editor_.type("position_east", QString::number(utmOffset.x + 330, 'f'));
        editor_.type("position_north", QString::number(utmOffset.y + 2, 'f'));
        editor_.settle();
        QVERIFY(!editor_.isWet({330, 2}) && !editor_.isWet({300, 0}));

        editor_.press(QKeySequence::Copy);
        editor_.window.project().adopt(valleyProject(scratch_, valleyFalling(0.002)), {}, false);
        editor_.settle();
        editor_.look({300, 0}, 120);
        editor_.click({270, -1});
        editor_.press(QKeySequence::Paste);
        editor_.press({"Ctrl+Shift+V"});
        editor_.settle();
        QVERIFY(!editor_.isWet({270, -1}) && !editor_.isWet({330, 2}) && editor_.isWet({300, 0}));
        editor_.press(QKeySequence::Cut);
        QCOMPARE(obstaclesOf(editor_.document()).size(), 1U);
    }

    void aDrawnRiverKeepsItsPointsAndHasTangents() {
        editor_.press({"D"});
        for (const Point place : {Point{250, 52}, {280, 45}, {300, 25}, {335, 0}}) {
            editor_.click(place);
        }
        const Reach drawn = *editor_.network().reaches.back();
        QCOMPARE(drawn.knots.size(), 4U);
        editor_.press({"V"});
        const Point knot = drawn.knots[1].position - utmOffset;
        editor_.drag(knot + handlesOf(drawn.knots, 1)[1], knot + Point{14, 4});
        const std::vector<Knot>& knots = editor_.network().reaches.back()->knots;
        QCOMPARE(knots.size(), 4U);
        CHECK_NEAR(distance(handlesOf(knots, 1)[1], {14, 4}), 0, 0.6);
    }

    void theInspectorSaysWhereAValueCameFrom() {
        editor_.click({330, 0});
        QVERIFY(sourceOf("width").contains("from the file") &&
                sourceOf("depth").contains("worked out"));
        editor_.type("width", "18");
        QVERIFY(sourceOf("width").contains("typed"));
    }

    void aBookmarkBringsBackItsView() {
        editor_.press({"2"});
        const Camera marked = editor_.viewport().camera();
        editor_.answer<QInputDialog>([&](QInputDialog&) { editor_.type("By the mill"); });
        editor_.press({"Ctrl+Shift+B"});
        editor_.press({"1"});
        editor_.press({"Home"});
        runCommand("by the mi");
        QVERIFY(editor_.viewport().camera().mode == ViewMode::Orbit &&
                editor_.viewport().camera().target == marked.target);
        CHECK_NEAR(editor_.viewport().camera().metresPerPixel, marked.metresPerPixel, 1e-9);
    }

    void aKeyIsChangedTakenFromItsOwnerAndKept() {
        editor_.answer<QDialog>([&](QDialog& dialog) {
            editor_.type("command", "rock");
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_B);
            editor_.type("command", "bank");
            dialog.reject();
        });
        editor_.find<QAction>("Change the keys").trigger();
        editor_.press({"B"});
        QCOMPARE(editor_.viewport().driver().tool().info().name, "Rock");
        {
            Editor later;
            QCOMPARE(later.find<QAction>("Rock").shortcut(), QKeySequence("B"));
            QVERIFY(later.find<QAction>("Bank").shortcut().isEmpty());
        }
        resetKeys(*editor_.window.menuBar());
        editor_.press({"B"});
        QCOMPARE(editor_.viewport().driver().tool().info().name, "Bank");
    }

    void noTwoCommandsShareAKey() {
        std::set<QKeySequence> taken;
        for (const ListedCommand& command : commandsOf(*editor_.window.menuBar())) {
            for (const QKeySequence& key : command.action->shortcuts()) {
                QVERIFY2(taken.insert(key).second, qPrintable(command.id()));
            }
        }
    }

    void regionsAreDraggedOutAndResized() {
        editor_.press({"Shift+E"});
        editor_.drag({250, -20}, {280, 20});
        editor_.drag({310, -20}, {340, 20});
        editor_.drag({340, 20}, {350, 30});
        const std::vector<ExportRegion> regions = exportRegionsOf(editor_.document());
        QCOMPARE(regions.size(), 2U);
        CHECK_NEAR(distance(regions[1].box.size(), {40, 50}), 0, 1.5);
    }

    void everyRegionIsExportedForTheEngineThatIsChosen() {
        editor_.press({"Shift+E"});
        editor_.drag({250, -20}, {280, 20});
        editor_.drag({310, -20}, {340, 20});
        editor_.answer<ExportDialog>([&](ExportDialog& dialog) {
            editor_.choosePreset("GIS");
            editor_.type("folder", pathText(scratch_ / "regions"));
            dialog.reject();
        });
        editor_.press({"Ctrl+E"});
        QVERIFY(std::filesystem::exists(scratch_ / "regions/velocity.tif"));
        QVERIFY(std::filesystem::exists(scratch_ / "regions/export2/velocity.tif"));
    }

    void aLockedExportWritesNothingForAnotherEngine() {
        clickInOutliner("Export", Outliner::LockColumn);
        editor_.answer<ExportDialog>([&](ExportDialog& dialog) {
            editor_.choosePreset("GIS");
            editor_.type("folder", pathText(scratch_ / "locked"));
            dialog.reject();
        });
        editor_.press({"Ctrl+E"});
        QVERIFY(!std::filesystem::exists(scratch_ / "locked"));
    }

    void theExportDialogKeepsItsSettings() {
        editor_.answer<ExportDialog>([&](ExportDialog& dialog) {
            editor_.choosePreset("Unity");
            editor_.type("pixel_size", "2");
            const bool isFolded = !editor_.find<QLineEdit>("max_speed").isVisible();
            dialog.reject();
            QVERIFY(isFolded);
        });
        editor_.press({"Ctrl+E"});
        QCOMPARE(editor_.document().node("export").get<std::string>("preset"), "unity");
        QCOMPARE(editor_.document().node("export").get<double>("pixel_size"), 2);
    }

    void anImportIsCroppedToItsTerrain() {
        const std::string rivers = scratch_.write(
            "long.geojson", geoJsonOf({reachOf({{-9000, 0}, {9000, 0}}, 6, 14)}).dump());
        editor_.answerWithFiles({rivers, writeValleyDem(scratch_, valleyFalling(0.002))});
        editor_.answer<ImportDialog>([&](ImportDialog&) {
            for (const char* name : {"cropToTerrain", "import"}) {
                QTRY_VERIFY_WITH_TIMEOUT(editor_.find<QPushButton>(name).isEnabled(), 60'000);
                editor_.find<QPushButton>(name).click();
            }
        });
        editor_.press({"Ctrl+I"});
        CHECK_NEAR(lengthOf(editor_.network().reaches.at(0)->points), 600, 5);
    }

    void cornerHandlesLieOnTheShoreOfAWideRiver() {
        const Polygon outline{ringOf({{0, -45}, {600, 45}})};
        const std::vector reaches{reachOf({{10, 0}, {300, 0}}, 30, 10),
                                  reachOf({{300, 0}, {590, 0}}, 33, 10),
                                  reachOf({{300, 140}, {300, 0}}, 3, 8)};
        editor_.window.project().adopt(
            withPlainChannels(importFiles(
                {.files = {scratch_.write("wide.geojson", geoJsonOf(reaches, {outline}).dump())}})),
            {}, false);
        editor_.settle();
        editor_.look({300, 20}, 140);
        editor_.press({"C"});
        QTest::mouseMove(editor_.window.windowHandle(),
                         editor_.viewport().mapTo(&editor_.window, editor_.pixelOf({310, 25})));
        const std::vector<Marks::Handle> handles = editor_.viewport().driver().marks().handles;
        for (const double side : {-1.0, 1.0}) {
            QVERIFY(std::ranges::any_of(handles, [&](const Marks::Handle& handle) {
                return distance(handle.position - utmOffset, {300 + 4 * side, 45}) < 5;
            }));
        }
    }

    void helpOpensTheManualAndEveryLinkInItLeadsSomewhere() {
        editor_.press(QKeySequence::HelpContents);
        auto& browser = editor_.find<QTextBrowser>("manual");
        std::vector pages{browser.source()};
        std::set<QUrl> anchors;
        std::set<QUrl> links;
        for (std::size_t next = 0; next < pages.size(); ++next) {
            const QUrl page = pages[next];
            browser.setSource(page);
            anchors.insert(page);
            for (const QTextFormat& format : browser.document()->allFormats()) {
                for (const QString& name : format.toCharFormat().anchorNames()) {
                    anchors.insert(page.resolved('#' + name));
                }
                const QString image = format.isImageFormat() ? format.toImageFormat().name() : "";
                QVERIFY2(QFile::exists(page.resolved(image).toLocalFile()),
                         qPrintable(page.resolved(image).toString()));
                const QUrl link = page.resolved(format.toCharFormat().anchorHref());
                if (link.isLocalFile() && link.path().endsWith(".md")) {
                    links.insert(link);
                    if (const QUrl target = link.adjusted(QUrl::RemoveFragment);
                        std::ranges::count(pages, target) == 0) {
                        pages.push_back(target);
                    }
                }
            }
        }
        browser.window()->close();
        QCOMPARE_GT(pages.size(), 20U);
        for (const QUrl& link : links) {
            QVERIFY2(anchors.contains(link), qPrintable(link.toString()));
        }
    }
};

THALWEG_TEST(HabitsTest)
#include "habits_test.moc"
