#include "session/autosave.h"

#include "base/reason.h"
#include "base/text.h"
#include "document/project_file.h"
#include "support/qt_text.h"

#include <QDir>
#include <QElapsedTimer>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

namespace thalweg {
namespace {

QDir recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

QString noteOf(const QString& file) {
    return file + ".ini";
}

std::shared_ptr<QLockFile> lockOf(const QString& file) {
    auto lock = std::make_shared<QLockFile>(file + ".lock");
    // Age is no sign that an editor has gone; only the end of its process is.
    lock->setStaleLockTime(0);
    return lock->tryLock() ? lock : nullptr;
}

/// With whatever a write that was cut short has left beside it.
void removeCopy(const QString& file) {
    for (const QFileInfo& part :
         recoveryFolder().entryInfoList({QFileInfo(file).fileName() + "*"})) {
        if (part.isDir()) {
            QDir(part.filePath()).removeRecursively();
        } else if (part.suffix() != "lock") {
            QFile::remove(part.filePath());
        }
    }
}

/// An editor that is killed as it writes its first copy, or removes its last, leaves runs that no
/// recovery file names.
void removeOrphanedRuns() {
    const QString ending = "-runs";
    for (const QFileInfo& runs : recoveryFolder().entryInfoList({"*" + ending}, QDir::Dirs)) {
        const QString file = runs.filePath().chopped(ending.size());
        if (const auto lock = lockOf(file); lock && !QFile::exists(file)) {
            removeCopy(file);
        }
    }
}

} // namespace

void Recovery::discard() const {
    removeCopy(file);
}

std::vector<Recovery> findRecoveries() {
    removeOrphanedRuns();
    std::vector<Recovery> found;
    for (const QFileInfo& info :
         recoveryFolder().entryInfoList({"*.thalweg"}, QDir::Files, QDir::Time)) {
        if (const auto lock = lockOf(info.filePath())) {
            const QSettings note(noteOf(info.filePath()), QSettings::IniFormat);
            found.push_back({info.filePath(), pathOf(note.value("original").toString()),
                             info.lastModified(), lock});
        }
    }
    return found;
}

Autosave::Autosave(Session& session)
    : session_(session),
      file_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".thalweg")) {
    recoveryFolder().mkpath(".");
    lock_ = lockOf(file_);
    rest_.setSingleShot(true);
    rest_.callOnTimeout(this, &Autosave::write);
    connect(&session, &Session::documentChanged, this, &Autosave::schedule);
    connect(&session, &Session::fileStateChanged, this, &Autosave::schedule);
}

Autosave::~Autosave() {
    wait();
    removeCopy(file_);
}

void Autosave::wait() {
    if (writing_.valid()) {
        writing_.wait();
    }
}

void Autosave::adopt(const Recovery& recovery) {
    wait();
    removeCopy(file_);
    file_ = recovery.file;
    lock_ = recovery.lock;
}

void Autosave::schedule() {
    isDue_ = true;
    // A copy that a save has outdated must go at once.
    if (!session_.isModified()) {
        rest_.stop();
    }
    if (!isBusy_ && !rest_.isActive()) {
        rest_.start(0);
    }
}

void Autosave::write() {
    if (!std::exchange(isDue_, false)) {
        return;
    }
    isBusy_ = true;
    writing_ = worker_.submit([this, file = file_, document = session_.document(),
                               original = pathText(session_.path()),
                               isNeeded = session_.isModified()](const std::stop_token&) {
        QElapsedTimer timer;
        timer.start();
        try {
            if (isNeeded) {
                QSettings(noteOf(file), QSettings::IniFormat).setValue("original", original);
                saveProject(document, pathOf(file));
            } else {
                removeCopy(file);
            }
        } catch (const std::exception& error) {
            Q_EMIT failed(toQt(reasonOf(error)));
        }
        const auto elapsed = static_cast<int>(timer.elapsed());
        QMetaObject::invokeMethod(this, [this, elapsed] { finish(elapsed); });
    });
}

void Autosave::finish(int milliseconds) {
    isBusy_ = false;
    rest_.start(session_.isModified() ? 10 * milliseconds : 0);
}

} // namespace thalweg
