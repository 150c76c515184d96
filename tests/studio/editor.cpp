#include "studio/editor.h"

#include "scene/offscreen_engine.h"
#include "support/evaluated.h"
#include "support/qt_text.h"
#include "support/theme.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QToolButton>

namespace thalweg {
namespace {

constexpr int dragSteps = 4;

/// Unfolds the form that hides a control, as a user would.
QWidget& reveal(QWidget& control) {
    for (QWidget* holder = &control; holder != nullptr && !control.isVisible();
         holder = holder->parentWidget()) {
        for (auto* fold : holder->findChildren<QToolButton*>(Qt::FindDirectChildrenOnly)) {
            if (fold->property("role") == "fold" && !fold->isChecked()) {
                fold->click();
            }
        }
    }
    return control;
}

} // namespace

void holdIn(QWidget& widget, QPoint from, QPoint to) {
    QWindow* top = widget.window()->windowHandle();
    const QPoint start = widget.mapTo(widget.window(), from);
    QTest::mouseMove(top, start);
    QTest::mousePress(top, Qt::LeftButton, {}, start);
    for (int step = 1; step <= dragSteps; ++step) {
        QTest::mouseMove(top, start + (to - from) * step / dragSteps);
    }
}

void releaseIn(QWidget& widget, QPoint at) {
    QTest::mouseRelease(widget.window()->windowHandle(), Qt::LeftButton, {},
                        widget.mapTo(widget.window(), at));
}

void dragIn(QWidget& widget, QPoint from, QPoint to) {
    // A press may delete the widget, so the release goes by its window.
    QWindow* top = widget.window()->windowHandle();
    const QPoint end = widget.mapTo(widget.window(), to);
    holdIn(widget, from, to);
    QTest::mouseRelease(top, Qt::LeftButton, {}, end);
}

Editor::Editor() {
    window.resize(1470, 860);
    window.show();
    activate(window);
    viewport().setPlaying(false);
}

void Editor::activate(QWidget& top) {
    QVERIFY(QTest::qWaitForWindowExposed(&top));
    top.activateWindow();
    // To `qWaitForWindowActive`, a dialog is active while its parent still has the keys.
    QVERIFY(QTest::qWaitFor([&] { return QApplication::activeWindow() == &top; }, 20'000));
}

void Editor::openSample() {
    QTest::mouseClick(&find<QAbstractButton>("valley"), Qt::LeftButton);
    settle();
    window.project().adopt(withPlainChannels(document()), session().path(), false);
    settle();
}

void Editor::settle() {
    activate(window);
    // The first world places the camera, which starts more work.
    for (int round = 0; round < 2; ++round) {
        QVERIFY(QTest::qWaitFor([&] { return !session().live().progress().isBusy(); },
                                patienceMilliseconds));
        QTest::qWait(1);
    }
}

void Editor::look(Point centre, double metres) {
    viewport().frame(boxAround(centre + utmOffset, metres / 2));
    viewport().setFocus();
    settle();
}

void Editor::press(const QKeySequence& keys) {
    activate(window);
    QTest::keySequence(window.windowHandle(), keys);
}

void Editor::type(const QString& text) {
    QWidget* field = require(QApplication::focusWidget());
    QTest::keySequence(field, QKeySequence::SelectAll);
    QTest::keyClick(field, Qt::Key_Delete);
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

void Editor::type(const QString& field, const QString& text) {
    reveal(find<QLineEdit>(field)).setFocus();
    type(text);
}

void Editor::choose(const QString& box, const QString& item) {
    auto& choices = find<QComboBox>(box);
    reveal(choices);
    const int wanted = choices.findText(item);
    QVERIFY2(wanted >= 0, qPrintable(item));
    for (int step = 0; step < choices.count() && choices.currentIndex() != wanted; ++step) {
        QTest::keyClick(&choices, choices.currentIndex() < wanted ? Qt::Key_Down : Qt::Key_Up);
    }
}

void Editor::choosePreset(const QString& title) {
    auto& list = find<QListWidget>("preset");
    const QRect row =
        list.visualItemRect(require(list.findItems(title, Qt::MatchStartsWith).value(0)));
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, row.center());
}

void Editor::drop(const std::string& file) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file.c_str())});
    QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent dropped({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window.windowHandle(), &enter);
    QApplication::sendEvent(window.windowHandle(), &dropped);
}

QPoint Editor::pixelOf(Point place) const {
    return toQt(viewport().toPixel(place + utmOffset).value_or(Point())).toPoint();
}

void Editor::click(Point place) {
    dragIn(viewport(), pixelOf(place), pixelOf(place));
}

void Editor::hold(Point from, Point to) {
    holdIn(viewport(), pixelOf(from), pixelOf(to));
}

void Editor::release(Point place) {
    releaseIn(viewport(), pixelOf(place));
    settle();
}

void Editor::drag(Point from, Point to) {
    hold(from, to);
    release(to);
}

bool Editor::isWet(Point place) {
    return session().frame()->tiles.velocityAt(place + utmOffset).has_value();
}

Point Editor::bankSouthOf(Point place) {
    while (!isWet(place)) {
        place.y -= 0.25;
    }
    return place;
}

double Editor::heightAt(Point place) {
    return session().frame()->tiles.drape(viewport().camera(), place + utmOffset).height;
}

double Editor::dischargeThrough(Point from, Point to) {
    return session().world()->dischargeAcross({from + utmOffset, to + utmOffset}, {});
}

void Editor::answerWith(QMessageBox::StandardButton button, const QString& expectedText) {
    answer<QMessageBox>([=](QMessageBox& box) {
        const QString text = box.text();
        QTest::mouseClick(require(box.button(button)), Qt::LeftButton);
        QVERIFY2(text.contains(expectedText), qPrintable(text));
    });
}

void Editor::answerWithFiles(const Paths& files) {
    answer<QFileDialog>([=, this](QFileDialog& dialog) {
        QStringList names;
        for (const std::filesystem::path& file : files) {
            names.append(pathText(file.filename()));
        }
        dialog.setDirectory(pathText(files.front().parent_path()));
        const QString text = files.size() == 1 ? names.front() : '"' + names.join("\" \"") + '"';
        // While it is still listing the folder, the dialog may replace what was typed.
        auto* field = require(dialog.findChild<QLineEdit*>("fileNameEdit"));
        for (int attempt = 0; attempt < 50 && dialog.isVisible(); ++attempt) {
            QTest::qWait(100);
            field->setText(text);
            QTest::keyClick(field, Qt::Key_Return);
        }
    });
}

int runStudioTest(int count, char** words, const std::function<int()>& run) {
    // A test that starts a second editor shares its home with it.
    const QTemporaryDir home;
    const QByteArray folder = qEnvironmentVariable("THALWEG_TEST_HOME", home.path()).toUtf8();
    for (const char* name : {"THALWEG_TEST_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"}) {
        qputenv(name, folder);
    }
    prepareOpenGl();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(count, words);
    QApplication::setOrganizationName("Thalweg");
    applyTheme();
    return run();
}

} // namespace thalweg
