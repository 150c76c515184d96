#include "document/edits.h"

#include "preview/reach_profile.h"
#include "project/ground_edits.h"
#include "studio/editor.h"
#include "support/networks.h"
#include "support/valleys.h"

using namespace thalweg;

class StructureToolsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Editor editor_;

    void open(const Document& document, Point centre) {
        editor_.window.project().adopt(document, {}, false);
        editor_.settle();
        editor_.look(centre, 200);
    }

private Q_SLOTS:
    void aWeirIsBuiltRaisedMovedAndDeleted() {
        open(valleyProject(scratch_, valleyFalling(0.01)), {300, 0});
        editor_.press({"N"});
        editor_.click({300, 2});
        editor_.settle();
        CHECK_NEAR(editor_.heightAt({280, 0}), 98.5, 0.1);
        const ReachProfile profile =
            profileOfReach(*editor_.session().world(), *editor_.network().reaches[0]);
        QCOMPARE(profile.jumps.size(), 1);
        CHECK_NEAR(profile.jumps[0].x, 291.5, 1.5);

        editor_.press({"V"});

        editor_.type("height", "2.5");
        QCOMPARE(editor_.network().structures.at(0).height.value_or(0), 2.5);

        editor_.viewport().setFocus();
        editor_.press({"N"});
        editor_.drag({300, 0}, {340, 3});
        CHECK_NEAR(editor_.network().structures.at(0).position.x - utmOffset.x, 340, 1);
        editor_.click({340, 0});
        editor_.viewport().setFocus();
        editor_.press(Qt::Key_Delete);
        QVERIFY(editor_.network().structures.empty());
        QCOMPARE(editor_.session().history().count(), 4);
    }

    void aDragMakesAnAqueduct() {
        open(valleyProject(scratch_, valleyFalling(0.01)), {300, 0});
        editor_.press({"N"});
        editor_.choose("kind", "aqueduct");
        editor_.drag({280, 0}, {320, 0});
        editor_.settle();
        QCOMPARE(std::ranges::count_if(editor_.network().reaches, &Reach::isAqueduct), 1);
        QCOMPARE(editor_.session().world()->masonry->size(), 1);
    }

    void aHollowIsFilledAndItsLevelTyped() {
        open(valleyProject(scratch_, valleyWithCrater), {300, 100});
        editor_.press({"L"});
        editor_.choose("mode", "fill");
        editor_.click({300, 100});
        editor_.settle();
        QVERIFY(editor_.isWet({335, 100}));
        editor_.type("level", "108");
        editor_.type("name", "Tarn");
        editor_.settle();
        QVERIFY(editor_.isWet({315, 100}) && !editor_.isWet({325, 100}));
        QCOMPARE(editor_.network().areas.at(0)->name, "Tarn");
    }

    void oneCommandTurnsHydraulicsOn() {
        open(
            valleyProject(scratch_, valleyFalling(0.01), {valleyRiver()}, {"level.hydraulics=off"}),
            {300, 0});
        auto& command = editor_.find<QAction>("Turn on hydraulics");
        command.trigger();
        QVERIFY(hasHydraulics(editor_.document()) && !command.isEnabled());
        editor_.session().history().undo();
        QVERIFY(command.isEnabled());
    }
};

THALWEG_TEST(StructureToolsTest)
#include "structure_tools_test.moc"

#include <QAction>
