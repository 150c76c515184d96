#include "studio/editor.h"

#include "base/random.h"
#include "document/edits.h"
#include "document/project_file.h"
#include "nodes/node_types.h"
#include "project/river_edits.h"
#include "samples/samples.h"
#include "session/autosave.h"
#include "support/qt_text.h"

#include <QDirIterator>
#include <QDockWidget>
#include <QLabel>
#include <QProcess>
#include <QPushButton>
#include <QStandardPaths>
#include <QThread>

#include <csignal>
#include <sys/resource.h>

using namespace thalweg;

namespace {

constexpr double editsPerScale = 4096;

void dragBank(Editor& editor) {
    editor.look({1400, 522}, 200);
    editor.press({"B"});
    editor.drag(editor.bankSouthOf({1400, 545}), {1400, 551});
}

/// Writing past it raises SIGXFSZ, which ends the process unless it is ignored.
void limitFileSize(rlim_t bytes) {
    const rlimit limit{bytes, RLIM_INFINITY};
    setrlimit(RLIMIT_FSIZE, &limit);
}

QDir recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

bool hasAutosaved() {
    return !recoveryFolder().entryList({"*.thalweg"}).empty();
}

/// An editor that dies: in a second drag of an untitled project, or in the middle of a save.
int dieWhileWorking(const QString& project) {
    Editor editor;
    if (project.isEmpty()) {
        editor.openSample();
    } else {
        editor.window.project().open(pathOf(project));
        editor.settle();
    }
    dragBank(editor);
    if (!QTest::qWaitFor(hasAutosaved, 60'000)) {
        return 1;
    }
    if (project.isEmpty()) {
        editor.hold({1400, 508}, {1400, 495});
        return std::raise(SIGKILL);
    }
    limitFileSize(2000);
    editor.press(QKeySequence::Save);
    return 1;
}

void scaleDischarge(Session& session, double scale) {
    session.apply("Scale", [&](Document document) {
        return setParameter(std::move(document), "rivers", "discharge_scale", scale);
    });
}

/// Edits until it is killed, and prints the number of each edit once it is made.
int autosaveForEver(const QString& project) {
    Editor editor;
    editor.window.project().open(pathOf(project));
    QTimer editing;
    editing.callOnTimeout([&] {
        const int number = editor.session().history().count() + 1;
        scaleDischarge(editor.session(), 1 + number / editsPerScale);
        fmt::print("{} {}\n", number, QDateTime::currentMSecsSinceEpoch());
        std::fflush(stdout);
    });
    editing.start(1);
    return QCoreApplication::exec();
}

/// From what such an editor printed, the seconds between an edit and its last one.
double secondsLostAfter(int recovered, const QByteArray& printed) {
    std::map<int, double> times;
    for (const QByteArray& line : printed.first(printed.lastIndexOf('\n')).split('\n')) {
        times[line.split(' ').front().toInt()] = line.split(' ').back().toDouble() / 1000;
    }
    return times.contains(recovered) ? times.rbegin()->second - times.at(recovered) : 0;
}

/// A copy that is being written has a longer name, until it is whole.
bool isAutosaving() {
    return !recoveryFolder().entryList({"*.thalweg.??????"}).empty();
}

} // namespace

class LostWorkTest : public QObject {
    Q_OBJECT

    static void runVictim(const QString& project) {
        QProcess victim;
        victim.setProcessChannelMode(QProcess::ForwardedChannels);
        victim.start(QCoreApplication::applicationFilePath(), {"--victim", project});
        QVERIFY(victim.waitForFinished(300'000));
        QCOMPARE(victim.exitStatus(), QProcess::CrashExit);
    }

    static void recover(Editor& editor, const QString& name) {
        editor.answerWith(QMessageBox::Open, name);
        QVERIFY(editor.window.project().offerRecovery());
        QVERIFY(editor.window.isWindowModified());
        QCOMPARE(riversOf(editor.document()).edits().size(), 1);
        editor.settle();
        editor.look({1400, 522}, 200);
        QVERIFY(editor.isWet({1400, 545}));
    }

private Q_SLOTS:
    void untitledWorkSurvivesKillInDrag() {
        runVictim({});
        Editor editor;
        recover(editor, "Untitled");
    }

    void fileAndWorkSurviveKillInSave() {
        const Scratch scratch;
        const std::filesystem::path project = writeSample("valley", scratch / "sample");
        const std::string before = readText(project);
        runVictim(pathText(project));
        QCOMPARE(readText(project), before);
        Editor editor;
        recover(editor, "valley");
        editor.press(QKeySequence::Save);
        QVERIFY(loadProject(project, allNodeTypes()) == editor.document());
        QTRY_VERIFY(!hasAutosaved());
    }

    /// `./dev test kills` makes many more rounds, and prints the most work that any lost.
    void aKillAtAnyMomentLeavesAWholeCopy() {
        const Scratch scratch;
        const std::filesystem::path project = writeSample("valley", scratch / "sample");
        Random random(3);
        double mostSecondsLost = 0;
        const int rounds = std::max(4, qEnvironmentVariableIntValue("THALWEG_KILLS"));
        for (int round = 0; round < rounds; ++round) {
            QProcess victim;
            victim.start(QCoreApplication::applicationFilePath(),
                         {"--autosave", pathText(project)});
            QVERIFY(QTest::qWaitFor(hasAutosaved, 60'000));
            QTest::qWait(static_cast<int>(random.between(20, 1200)));
            // Every other kill waits for a write, though that can be too brief to be seen.
            for (const QDeadlineTimer limit(round % 2 * 1000);
                 !isAutosaving() && !limit.hasExpired();) {
                QThread::yieldCurrentThread();
            }
            QThread::usleep(static_cast<unsigned long>(random.between(0, 1000)));
            victim.kill();
            victim.waitForFinished();

            const std::vector<Recovery> copies = findRecoveries();
            QCOMPARE(copies.size(), 1);
            QVERIFY(copies[0].original == project);
            const Document copy = loadProject(pathOf(copies[0].file), allNodeTypes());
            const auto number = static_cast<int>(
                (copy.node("rivers").get<double>("discharge_scale") - 1) * editsPerScale);
            QCOMPARE_GE(number, 1);
            mostSecondsLost =
                std::max(mostSecondsLost, secondsLostAfter(number, victim.readAllStandardOutput()));
            copies[0].discard();
            QVERIFY(!isAutosaving());
        }
        qInfo("After %d kills, at most %.2f s of edits were lost.", rounds, mostSecondsLost);
    }

    void runsGoWhenNoRecoveryFileNamesThem() {
        const QDir folder = recoveryFolder();
        QVERIFY(folder.mkpath("orphan.thalweg-runs") && folder.mkpath("left.thalweg-runs"));
        QVERIFY(QFile(folder.filePath("left.thalweg")).open(QIODevice::WriteOnly));
        const std::vector<Recovery> copies = findRecoveries();
        QCOMPARE(folder.entryList({"*-runs"}), QStringList{"left.thalweg-runs"});
        copies.at(0).discard();
        QVERIFY(folder.entryList({"*-runs"}).empty());
    }

    void aFullDiskKeepsTheLastAutosaveAndSaysSo() {
        const Scratch scratch;
        Session session;
        const Autosave autosave(session);
        QString reason;
        connect(&autosave, &Autosave::failed, &session,
                [&](const QString& text) { reason = text; });
        session.open(loadProject(writeSample("valley", scratch / "v"), allNodeTypes()), {}, true);
        QVERIFY(QTest::qWaitFor(hasAutosaved, 60'000));
        const auto copy = pathOf(recoveryFolder().entryInfoList({"*.thalweg"}).at(0).filePath());
        const std::string before = readText(copy);

        std::signal(SIGXFSZ, SIG_IGN);
        limitFileSize(2000);
        scaleDischarge(session, 2);
        std::ignore = QTest::qWaitFor([&] { return !reason.isEmpty(); }, 60'000);
        limitFileSize(RLIM_INFINITY);
        CHECK_CONTAINS(reason.toStdString(), "room");
        QCOMPARE(readText(copy), before);
    }

    void failedSaveKeepsFileAndMark() {
        const Scratch scratch;
        const std::filesystem::path project = writeSample("valley", scratch / "sample");
        const std::string before = readText(project);
        Editor editor;
        editor.window.project().open(project);
        editor.settle();
        dragBank(editor);
        editor.answerWith(QMessageBox::Ok, "valley.thalweg");
        std::signal(SIGXFSZ, SIG_IGN);
        limitFileSize(2000);
        editor.press(QKeySequence::Save);
        limitFileSize(RLIM_INFINITY);
        QVERIFY(editor.window.isWindowModified());
        QCOMPARE(readText(project), before);
    }

    void layoutIsRemembered() {
        {
            Editor editor;
            editor.openSample();
            editor.find<QDockWidget>("Outliner").close();
            QVERIFY(editor.window.close());
        }
        Editor editor;
        editor.openSample();
        QVERIFY(!editor.find<QDockWidget>("Outliner").isVisible());
        QVERIFY(editor.find<QDockWidget>("Inspector").isVisible());
    }

    void aProjectOpensWithItsLastView() {
        const Scratch scratch;
        const std::filesystem::path project = writeSample("valley", scratch / "sample");
        const auto openIn = [&](Editor& editor) {
            editor.window.project().open(project);
            editor.settle();
        };
        Editor editor;
        openIn(editor);
        editor.look({1400, 522}, 60);
        editor.press(Qt::Key_2);
        const Camera left = editor.viewport().camera();
        QVERIFY(editor.window.close());

        Editor later;
        openIn(later);
        QVERIFY(later.viewport().camera().mode == ViewMode::Orbit);
        QVERIFY(later.viewport().camera().target == left.target);
        QCOMPARE(later.viewport().camera().metresPerPixel, left.metresPerPixel);
    }

    void closingAsks() {
        Editor editor;
        editor.openSample();
        dragBank(editor);
        editor.answerWith(QMessageBox::Cancel, "Save the changes");
        QVERIFY(!editor.window.close());
        editor.answerWith(QMessageBox::Discard, "Save the changes");
        QVERIFY(editor.window.close());
    }

    void movedDemIsLocated() {
        const Scratch scratch;
        const std::filesystem::path project = writeSample("valley", scratch / "sample");
        std::filesystem::rename(scratch / "sample/valley_dem.tif", scratch / "moved.tif");
        Editor editor;
        editor.window.project().open(project);
        editor.settle();
        QVERIFY(editor.isWet({1400, 522}));
        editor.answerWithFiles({scratch / "moved.tif"});
        QVERIFY(editor.find<QPushButton>("locate").isVisible());
        QTest::mouseClick(&editor.find<QPushButton>("locate"), Qt::LeftButton);
        editor.settle();
        QVERIFY(editor.session().world()->terrain);
        QVERIFY(!editor.find<QLabel>("notice").isVisible());
    }

    void newerFileIsRefused() {
        const Scratch scratch;
        auto json = nlohmann::json::parse(readText(writeSample("valley", scratch / "sample")));
        json["thalweg"] = projectFormat + 1;
        const std::string newer = scratch.write("newer.thalweg", json.dump());
        Editor editor;
        editor.answerWith(QMessageBox::Ok, "newer Thalweg");
        editor.window.project().open(newer);
        QVERIFY(editor.session().path().empty());
        QCOMPARE(readText(newer), json.dump());
    }
};

THALWEG_TEST(LostWorkTest)

// The test starts its own program again as an editor that it can kill.
const bool hasVictims = [] {
    testList()["--victim"] = [](const QStringList& words) {
        return dieWhileWorking(words.value(1));
    };
    testList()["--autosave"] = [](const QStringList& words) {
        return autosaveForEver(words.value(1));
    };
    return true;
}();

#include "lost_work_test.moc"
