// Drags banks of a project with "Export on every change" on, and prints when each drag is released.
// live_link.py runs it beside Godot.
#include "project/river_edits.h"
#include "studio/editor.h"
#include "support/networks.h"
#include "support/qt_text.h"

#include <QDateTime>
#include <QSignalSpy>

namespace thalweg {
namespace {

void dragBanks(const QString& project, const QString& folder) {
    Editor editor;
    editor.window.project().open(pathOf(project));
    editor.settle();
    // A software renderer would take the cores that a graphics card leaves free.
    editor.viewport().setPlaying(false);
    editor.session().exportFolders["godot"] = folder;
    QSignalSpy exports(&editor.find<EngineLink>(), &EngineLink::exported);
    editor.press({"Shift+F5"});
    exports.wait(patienceMilliseconds);
    editor.press({"B"});
    for (const Point water : {Point{134, 424}, {598, 553}, {970, 500}, {1400, 530}, {1639, 615}}) {
        editor.look(water, 200);
        editor.settle();
        const Point bank = editor.bankSouthOf(water + Point{0, 40});
        QTest::qWait(3000);
        editor.hold(bank, bank + Point{0, 6});
        QTest::qWait(1500);
        fmt::print("{}\n", QDateTime::currentMSecsSinceEpoch());
        editor.release(bank + Point{0, 6});
        exports.wait(20'000);
    }
    QTest::qWait(3000);
}

} // namespace
} // namespace thalweg

int main(int count, char** words) {
    return thalweg::runStudioTest(count, words, [&] {
        thalweg::dragBanks(words[1], words[2]);
        return 0;
    });
}
