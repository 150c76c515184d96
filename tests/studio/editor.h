#pragma once

#include "support/checks.h"
#include "support/files.h"
#include "window/main_window.h"

#include <QApplication>
#include <QMessageBox>
#include <QTest>

namespace thalweg {

/// Long enough for a sanitized build. QtTest's own watchdog ends a test that hangs.
inline constexpr int patienceMilliseconds = 1'800'000;

/// The editor's window, worked as a user works it. Places are metres from `utmOffset`.
class Editor {
public:
    Editor();

    Session& session() { return window.session(); }
    Viewport& viewport() const { return window.viewport(); }
    const Document& document() { return session().document(); }
    const RiverNetwork& network() { return session().map().network(); }
    template <typename Widget>
    Widget& find(const QString& name = {}) {
        return *require(window.findChild<Widget*>(name));
    }

    /// Its channels are plain, so that its banks are where its lines and widths say.
    void openSample();
    /// Until the view shows the document whole.
    void settle();
    void look(Point centre, double metres);
    void press(const QKeySequence& keys);
    /// Replaces the text of the field that has the focus, and presses Enter.
    void type(const QString& text);
    void type(const QString& field, const QString& text);
    void choose(const QString& box, const QString& item);
    /// In the export dialog, by the start of its title.
    void choosePreset(const QString& title);
    /// The window takes it once its events are handled.
    void drop(const std::string& file);

    QPoint pixelOf(Point place) const;
    void click(Point place);
    /// Leaves the button down.
    void hold(Point from, Point to);
    void release(Point place);
    void drag(Point from, Point to);

    bool isWet(Point place);
    Point bankSouthOf(Point place);
    double heightAt(Point place);
    /// From the left bank to the right.
    double dischargeThrough(Point from, Point to);

    /// Calls `act` for the next modal dialog of a type.
    template <typename Dialog>
    void answer(const std::function<void(Dialog&)>& act) {
        auto* timer = new QTimer(&window);
        timer->callOnTimeout([=] {
            if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget())) {
                timer->stop();
                activate(*dialog);
                act(*dialog);
            }
        });
        timer->start(20);
    }
    void answerWith(QMessageBox::StandardButton button, const QString& expectedText);
    void answerWithFiles(const Paths& files);

    static void activate(QWidget& top);

    MainWindow window;

private:
    template <typename Object>
    static Object* require(Object* object) {
        if (object == nullptr) {
            qFatal("The window has no such part.");
        }
        return object;
    }
};

void holdIn(QWidget& widget, QPoint from, QPoint to);
void releaseIn(QWidget& widget, QPoint at);
void dragIn(QWidget& widget, QPoint from, QPoint to);

/// Runs a test with an application whose settings and recovery files are its own.
int runStudioTest(int count, char** words, const std::function<int()>& run);

} // namespace thalweg
