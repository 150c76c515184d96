#pragma once

#include "session/autosave.h"
#include "session/session.h"

#include <QDateTime>
#include <QStringList>

namespace thalweg {

/// Opens and saves the session's project, and asks before any work would be lost.
class ProjectFiles : public QObject {
    Q_OBJECT

public:
    ProjectFiles(Session& session, QWidget& window);

    /// The newest first.
    static QStringList recent();
    /// Where a file dialog starts.
    QString folder() const;
    static void rememberFolderOf(const QString& file);

    void startEmpty();
    void openSample(const std::string& name);
    void chooseAndOpen();
    void open(const std::filesystem::path& path);
    /// For a document that has been loaded or imported already. `path` may be empty.
    void adopt(Document document, const std::filesystem::path& path, bool isModified);
    /// Returns whether some work was recovered.
    bool offerRecovery();

    // These return false if the work is still not safe.
    bool save();
    bool saveAs();
    bool mayClose();

Q_SIGNALS:
    void recentChanged();
    /// The project may be about to close.
    void leaving();
    void autosaveFailed(const QString& reason);

private:
    bool settleUnsavedWork();
    bool mayReplaceFile();
    void noteFileTime();
    bool saveTo(const std::filesystem::path& path);
    void remember(const std::filesystem::path& path);
    std::optional<Document> load(const std::filesystem::path& path);

    Session& session_;
    QWidget& window_;
    Autosave autosave_;
    QDateTime fileTime_; ///< When the project's file was written, as it was opened or saved here.
};

/// "Untitled" for an empty path.
QString projectName(const std::filesystem::path& path);

} // namespace thalweg
