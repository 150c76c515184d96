#include "studio/editor.h"

#include "document/edits.h"
#include "panels/node_graph.h"
#include "panels/problem_list.h"
#include "panels/profile_panel.h"
#include "project/paint_edits.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "support/networks.h"

#include <QAbstractButton>
#include <QAction>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <nlohmann/json.hpp>

using namespace thalweg;

class PanelsTest : public QObject {
    Q_OBJECT

    Editor editor_;
    Document sample_;

    void raise(const QString& dock) {
        editor_.find<QDockWidget>(dock).raise();
        editor_.settle();
    }
    NodeGraph& graph() { return editor_.find<NodeGraph>(); }
    NodeBox box(const std::string& id) { return boxOf(layOutNodes(editor_.document()), id); }
    void dragInGraph(QPointF from, QPointF to) {
        dragIn(graph(), graph().toPixels().map(from).toPoint(),
               graph().toPixels().map(to).toPoint());
        editor_.settle();
    }
    void clickNode(const std::string& id) {
        dragInGraph(box(id).rect().center(), box(id).rect().center());
    }
    void addNode(const QString& title) {
        for (QAction* action : editor_.window.findChildren<QAction*>()) {
            const auto* menu = qobject_cast<QMenu*>(action->parent());
            if (action->text() == title && menu != nullptr && menu->title() == "Add n&ode") {
                action->trigger();
            }
        }
    }

private Q_SLOTS:
    void initTestCase() {
        editor_.openSample();
        sample_ = editor_.document();
    }

    void cleanup() {
        editor_.window.project().adopt(sample_, {}, false);
        raise("Nodes");
    }

    void theOriginIsSetInOneUndoStep() {
        const ProjectOrigin before = sample_.origin.value_or(ProjectOrigin());
        editor_.answer<QDialog>([](QDialog& dialog) {
            auto* field = dialog.findChild<QLineEdit*>("height");
            field->setFocus();
            field->selectAll();
            QTest::keyClicks(field, "12.5");
            dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
        });
        editor_.find<QAction>("Set the origin").trigger();
        QVERIFY((editor_.document().origin == ProjectOrigin{before.position, 12.5}));
        editor_.session().history().undo();
        QVERIFY(editor_.document().origin == before);
    }

    void inspectorSetsNodeAndRefusesNonsense() {
        clickNode("rivers");
        editor_.type("discharge_scale", "2");
        editor_.settle();
        CHECK_NEAR(editor_.dischargeThrough({1400, 580}, {1400, 460}), 54, 0.1);
        editor_.type("discharge_scale", "-3");
        QCOMPARE(editor_.document().node("rivers").get<double>("discharge_scale"), 2);
        QCOMPARE(editor_.session().history().count(), 1);
    }

    void inspectorSetsReach() {
        editor_.look({1400, 522}, 200);
        editor_.click({1380, 521});
        editor_.type("width", "50");
        editor_.settle();
        QVERIFY(editor_.isWet({1400, 543}));
    }

    void nodesAreAddedBypassedAndDeleted() {
        clickNode("annotations");
        addNode("Flow pins");
        QCOMPARE(editor_.document().node("obstacles").inputs.at("rivers"), "annotations2");
        editor_.press({"Ctrl+B"});
        QVERIFY(editor_.document().node("annotations2").isBypassed);
        editor_.press(Qt::Key_Delete);
        QVERIFY(editor_.document() == sample_);
    }

    void wiresAreMovedAndCyclesRefused() {
        dragInGraph(box("terrain").outputPort(), box("export").inputPort(1));
        QCOMPARE(editor_.document().node("export").inputs.at("terrain"), "terrain");
        dragInGraph(box("export").inputPort(1), box("export").inputPort(1) + QPointF(0, 50));
        QVERIFY(!editor_.document().node("export").inputs.contains("terrain"));
        dragInGraph(box("carve").outputPort(), box("level").inputPort(1));
        CHECK_CONTAINS(editor_.find<QLabel>("toast").text().toStdString(), "cycle");
        QCOMPARE(editor_.session().history().count(), 2);
    }

    void problemZoomsToItsPlace() {
        const Point place = utmOffset + Point{200, 100};
        editor_.session().apply("Pin", [&](Document document) {
            return addPin(std::move(document), {PinKind::Discharge, place, 5});
        });
        raise("Problems");
        auto& list = editor_.find<ProblemList>();
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          list.visualRect(list.model()->index(0, 0)).center());
        QVERIFY(distance(editor_.viewport().camera().target.map, place) < 1);
    }

    /// The soak's finding.
    void aViewOfNoPlaceIsNotTaken() {
        editor_.look({200, 0}, 200);
        const Point before = editor_.viewport().camera().target.map;
        editor_.viewport().frame(Box());
        QVERIFY(editor_.viewport().camera().target.map == before);
    }

    void aLooseEndIsJoinedWithOneClick() {
        const Document apart = makeDocument(
            "", std::make_shared<RiverData>(makeNetwork(numbered(
                    {reachOf({{0, 0}, {400, 0}}, 20), reachOf({{150, 300}, {200, 50}}, 5)}))));
        editor_.window.project().adopt(apart, {}, false);
        raise("Problems");
        auto& list = editor_.find<ProblemList>();
        const QRect row = list.visualRect(list.model()->index(0, 0));
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, {row.right() - 9, row.center().y()});
        editor_.settle();
        QCOMPARE(riversOf(editor_.document()).network().reaches.size(), 3);
        QCOMPARE(list.model()->rowCount(), 0);
        editor_.session().history().undo();
        QCOMPARE(riversOf(editor_.document()).network().reaches.size(), 2);
    }

    void workIsCancelledAndResumed() {
        auto& button = editor_.find<QAbstractButton>("stop");
        button.click();
        QVERIFY(editor_.session().isStopped());
        QCOMPARE(button.text(), "Resume");
        QTest::mouseClick(&button, Qt::LeftButton);
        QVERIFY(!editor_.session().isStopped());
    }

    void droppedFileIsImported() {
        const Scratch scratch;
        const std::string file =
            scratch.write("rivers.geojson", geoJsonOf(confluenceReaches()).dump());
        editor_.answer<QDialog>([&](QDialog&) {
            auto& accept = editor_.find<QAbstractButton>("import");
            QTRY_VERIFY(accept.isEnabled());
            QTest::mouseClick(&accept, Qt::LeftButton);
        });
        editor_.drop(file);
        QTRY_COMPARE(editor_.network().reaches.size(), 3);
        QVERIFY(editor_.window.isWindowModified());
        editor_.window.project().adopt(sample_, {}, false);
        QVERIFY(!editor_.window.isWindowModified());
    }

    void levelIsDraggedInTheProfile() {
        editor_.look({1400, 522}, 200);
        editor_.click({1380, 521});
        raise("Long profile");
        auto& panel = editor_.find<ProfilePanel>();
        QTRY_VERIFY(!panel.profile().points.empty());
        const ProfilePoint middle = panel.profile().points[panel.profile().points.size() / 2];
        const auto pixelAt = [&](double level) {
            return panel.chart().toPixel({middle.along, level}).toPoint();
        };
        dragIn(panel, pixelAt(middle.level), pixelAt(middle.level - 0.6));
        editor_.settle();
        QCOMPARE(editor_.session().history().count(), 1);
        CHECK_NEAR(editor_.heightAt(middle.position - utmOffset), middle.level - 0.6, 0.08);
    }
};

THALWEG_TEST(PanelsTest)
#include "panels_test.moc"
