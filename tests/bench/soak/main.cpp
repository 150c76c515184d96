// Random actions in the editor, in rounds, with the memory that it holds after each.
#include "document/project_file.h"
#include "nodes/node_types.h"
#include "samples/samples.h"
#include "studio/monkey.h"
#include "support/files.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include <malloc.h>

namespace thalweg {
namespace {

constexpr int actionsInRound = 500;

double megabytesBesideCaches(const Session& session) {
    const auto heap = mallinfo2();
    const Caches& caches = session.evaluator()->caches();
    const std::size_t cached =
        caches.shapes.bytes() + caches.tiles.bytes() + caches.exports.bytes();
    return (static_cast<double>(heap.uordblks + heap.hblkhd) - static_cast<double>(cached)) / 1e6;
}

/// OpenGL cannot list them, so this asks about each name that a driver is likely to have given.
int countTexturesAndBuffers() {
    constexpr GLuint lastName = 300'000;
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    context.setShareContext(QOpenGLContext::globalShareContext());
    context.create();
    context.makeCurrent(&surface);
    int count = 0;
    for (GLuint name = 1; name <= lastName; ++name) {
        count += context.functions()->glIsTexture(name) + context.functions()->glIsBuffer(name);
    }
    return count;
}

/// QtTest remarks on each step of a drag that leaves the window, which these do on purpose.
void printUnlessOfMouse(QtMsgType /*type*/, const QMessageLogContext& /*context*/,
                        const QString& message) {
    if (!message.startsWith("Mouse event at")) {
        fmt::print(stderr, "{}\n", message.toStdString());
    }
}

void reportLostPlaces(Editor& editor, const QString& done) {
    const Camera& camera = editor.viewport().camera();
    if (!std::isfinite(editor.session().frame()->tiles.pick(camera, camera.size / 2).height)) {
        fmt::print("The ground has no height after: {}\n", done.toStdString());
    }
    const auto world = editor.session().world();
    for (const Problem& problem : world ? world->water->problems : Problems()) {
        if (!isFinite(problem.location)) {
            fmt::print("This problem is nowhere: {}\n", problem.message);
        }
    }
}

struct Round {
    int busyCount = 0;
    qint64 longestMilliseconds = 0;
    QString longest;
};

Round playRound(Editor& editor, unsigned seed) {
    Monkey monkey(editor, seed);
    Round round;
    for (int action = 0; action < actionsInRound; ++action) {
        round.busyCount += editor.session().live().progress().isBusy() ? 1 : 0;
        QElapsedTimer timer;
        timer.start();
        const QString done = monkey.act();
        if (timer.elapsed() > round.longestMilliseconds) {
            round.longestMilliseconds = timer.elapsed();
            round.longest = done;
        }
        reportLostPlaces(editor, done);
    }
    return round;
}

/// Each round starts from the sample again, as a history rightly grows with its steps.
int soak(int actionCount, int firstSeed) {
    const Scratch scratch;
    const Document sample = loadProject(writeSample("valley", scratch / "sample"), allNodeTypes());
    Editor editor;
    editor.openSample();
    fmt::print(
        "Actions  Busy  Undo steps  Objects  In OpenGL  Heap beside the caches  Longest action\n");
    for (int index = 0; index < actionCount / actionsInRound; ++index) {
        const Round round = playRound(editor, firstSeed + index);
        const int steps = editor.session().history().count();
        editor.session().open(sample, {}, false);
        editor.viewport().setDisplay({});
        editor.viewport().setPlaying(false);
        editor.find<QAction>("Reset the layout").trigger();
        editor.settle();
        if (editor.session().live().progress().isBusy()) {
            fmt::print("The workers hang.\n");
            return 1;
        }
        fmt::print("{:7} {:4}% {:11} {:8} {:10} {:20.0f} MB  {} ms: {}\n",
                   (index + 1) * actionsInRound, 100 * round.busyCount / actionsInRound, steps,
                   editor.window.findChildren<QObject*>().size(), countTexturesAndBuffers(),
                   megabytesBesideCaches(editor.session()), round.longestMilliseconds,
                   round.longest.toStdString());
        std::fflush(stdout);
    }
    return 0;
}

} // namespace
} // namespace thalweg

int main(int count, char** words) {
    return thalweg::runStudioTest(count, words, [] {
        qInstallMessageHandler(thalweg::printUnlessOfMouse);
        const QStringList arguments = QCoreApplication::arguments();
        return thalweg::soak(arguments.value(1, "10000").toInt(), arguments.value(2).toInt());
    });
}
