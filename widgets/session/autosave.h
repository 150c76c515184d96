#pragma once

#include "evaluator/worker.h"
#include "session/session.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

namespace thalweg {

/// Unsaved work that an editor left behind. No other editor is offered it while this lives.
struct Recovery {
    QString file;
    std::filesystem::path original; ///< Empty for a project that was never saved.
    QDateTime time;
    std::shared_ptr<QLockFile> lock;

    void discard() const;
};

/// The newest first. Runs that have outlived their recovery file are removed.
std::vector<Recovery> findRecoveries();

/// Keeps a copy of the session's document for as long as it is modified. It writes in the
/// background, after every edit unless that would take over a tenth of the time.
class Autosave : public QObject {
    Q_OBJECT

public:
    explicit Autosave(Session& session);
    /// Removes the copy.
    ~Autosave() override;

    /// Makes the recovered file this editor's own copy.
    void adopt(const Recovery& recovery);

Q_SIGNALS:
    void failed(const QString& reason);

private:
    void schedule();
    void write();
    void finish(int milliseconds);
    void wait();

    Session& session_;
    QString file_;
    std::shared_ptr<QLockFile> lock_;
    QTimer rest_;
    bool isDue_ = false;
    bool isBusy_ = false;
    std::future<void> writing_;
    Worker worker_;
};

} // namespace thalweg
