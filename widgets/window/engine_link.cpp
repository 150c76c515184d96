#include "window/engine_link.h"

#include "dialogs/export_run.h"
#include "facade/project.h"
#include "project/engine_level.h"
#include "support/qt_text.h"

#include <QApplication>
#include <QDir>

namespace thalweg {

EngineLink::EngineLink(Session& session, QObject* parent) : QObject(parent), session_(session) {
    constexpr int pollMilliseconds = 300;
    constexpr int pauseMilliseconds = 1500;
    untilDraft_.setSingleShot(true);
    untilWhole_.setSingleShot(true);
    untilWhole_.setInterval(pauseMilliseconds);
    connect(&untilDraft_, &QTimer::timeout, this, [this] { exportNow(true); });
    connect(&untilWhole_, &QTimer::timeout, this, [this] { exportNow(false); });
    connect(&session, &Session::documentChanged, this, &EngineLink::exportSoon);
    connect(&session, &Session::inputsChanged, this, &EngineLink::exportSoon);
    connect(&session, &Session::opened, this, [this] {
        setLive(false);
        untilDraft_.stop();
        untilWhole_.stop();
        job_.cancel();
    });
    connect(&poll_, &QTimer::timeout, this, &EngineLink::takeLevel);
    poll_.start(pollMilliseconds);
}

// An export that is under way goes on to its end, so that no draft is left.
void EngineLink::setLive(bool isLive) {
    isLive_ = isLive && !folder().isEmpty();
    exportSoon();
    Q_EMIT liveChanged(isLive_);
}

QString EngineLink::folder() const {
    return lastExportFolder(session_, session_.document(), lastExportOf(session_));
}

void EngineLink::exportSoon() {
    if (isLive_) {
        untilWhole_.stop();
        untilDraft_.start();
    }
}

void EngineLink::exportNow(bool isDraft) {
    if (folder().isEmpty()) {
        return;
    }
    const BakeRequest request{.folder = pathOf(folder()),
                              .node = lastExportOf(session_),
                              .runsWhatIsMissing = false,
                              .isDraft = isDraft};
    job_.start([this, request, turn = turn_,
                project = Project(session_.document(), session_.evaluator())](
                   const std::stop_token& stop) mutable -> LatestJob::Delivery {
        const std::scoped_lock lock(*turn);
        const bool hasWritten = project.bake(request, {}, {}, stop).front().summary.fileCount > 0;
        if (!request.isDraft) {
            return [this] {
                Q_EMIT exported();
            };
        }
        return [this, hasWritten] {
            hasWritten ? untilWhole_.start() : exportNow(false);
        };
    });
}

void EngineLink::takeLevel() {
    const QString last = folder();
    const QString file = QDir(last).filePath(sentLevelName);
    if (last.isEmpty() || session_.isPreviewing() || QApplication::activeModalWidget() != nullptr ||
        !QFile::exists(file)) {
        return;
    }
    const bool isTaken = session_.apply("Take the engine's level", [&](Document document) {
        return withEngineLevel(std::move(document), pathOf(file));
    });
    // The engine learns from the file's new name what became of it.
    const QString answer = QFileInfo(file).dir().filePath(isTaken ? "taken.json" : "refused.json");
    QFile::remove(answer);
    if (!QFile::rename(file, answer)) {
        poll_.stop();
        Q_EMIT failed(file + " cannot be renamed, so no more levels will be taken.");
    } else if (isTaken) {
        Q_EMIT levelTaken();
    }
}

} // namespace thalweg
