#pragma once

#include "session/session.h"
#include "support/jobs.h"

#include <QTimer>

namespace thalweg {

/// Keeps an open engine in step with the editor, through the folder of the last export. It takes
/// any level that the engine leaves there, and can export again after every change.
class EngineLink : public QObject {
    Q_OBJECT

public:
    EngineLink(Session& session, QObject* parent);

    bool isLive() const { return isLive_; }
    /// It stays off if nothing has been exported yet, and goes off when a project is opened.
    void setLive(bool isLive);

Q_SIGNALS:
    void liveChanged(bool isLive);
    void exported();
    void levelTaken();
    void failed(const QString& reason);

private:
    QString folder() const;
    void exportSoon();
    void exportNow(bool isDraft);
    void takeLevel();

    Session& session_;
    bool isLive_ = false;
    LatestJob job_{[this](const QString& reason) {
        Q_EMIT failed("Exporting failed. " + reason);
    }};
    /// An export that has been cancelled holds the folder until it has stopped.
    std::shared_ptr<std::mutex> turn_ = std::make_shared<std::mutex>();
    QTimer poll_;
    QTimer untilDraft_;
    QTimer untilWhole_; ///< The whole export waits until the engine has read the draft.
};

} // namespace thalweg
