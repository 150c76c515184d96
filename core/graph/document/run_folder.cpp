#include "document/run_folder.h"

#include "base/paths.h"

#include <QDir>
#include <QRegularExpression>

namespace thalweg {
namespace {

/// Takes from a list the runs that any project in a folder names. Projects are searched as text, so
/// that those that are damaged or from a newer version count too. One that cannot be read may name
/// any run.
void dropNamedRuns(const QDir& projects, const QString& runFolder, QFileInfoList& runs) {
    if (!projects.isReadable()) {
        runs.clear();
    }
    for (const QFileInfo& project :
         projects.entryInfoList({"*.thalweg*"}, QDir::Files | QDir::Hidden)) {
        if (runs.isEmpty()) {
            return;
        }
        QFile file(project.filePath());
        const bool isOpen = file.open(QIODevice::ReadOnly);
        const QByteArray text = isOpen ? file.readAll() : QByteArray();
        // A copy that has been saved since has the same runs in a folder of its own.
        const QString ownFolder = project.fileName() + "-runs";
        runs.removeIf([&](const QFileInfo& run) {
            const bool hasOwnCopy =
                ownFolder != runFolder &&
                text.contains(('"' + ownFolder + '/' + run.fileName()).toUtf8()) &&
                projects.exists(ownFolder + '/' + run.fileName());
            return !isOpen || (text.contains(run.fileName().toUtf8()) && !hasOwnCopy);
        });
    }
}

} // namespace

RunFolder::RunFolder(const std::filesystem::path& project)
    : path_(absolutePath(project) += "-runs") {
    if (std::error_code missing; std::filesystem::is_directory(path_, missing)) {
        lock();
    }
}

void RunFolder::lock() {
    constexpr std::chrono::seconds patience(30);
    lock_.emplace(path_ / ".lock", patience);
}

std::filesystem::path RunFolder::save(const SimulationCache& run) {
    if (!run.isLost() && !(lock_ && lock_->isHeld())) {
        std::error_code reportedByTheWrite;
        std::filesystem::create_directory(path_, reportedByTheWrite);
        lock();
    }
    std::filesystem::path file = saveRun(run, path_);
    savedNames_.insert(file.filename());
    return file;
}

void RunFolder::removeUnnamedRuns() {
    // A folder that is a link may serve projects elsewhere too.
    if (!lock_ || !lock_->isHeld() || isLink(path_)) {
        return;
    }
    // The longer form is that of a file whose writing was cut short.
    static const QRegularExpression runName(R"(^[0-9a-f]{16}\.run(\.[A-Za-z]{6})?$)");
    const QDir folder(path_);
    QFileInfoList unnamed = folder.entryInfoList(QDir::Files);
    unnamed.removeIf([&](const QFileInfo& file) {
        return !runName.match(file.fileName()).hasMatch() ||
               savedNames_.contains(file.filesystemFilePath().filename());
    });
    dropNamedRuns(path_.parent_path(), folder.dirName(), unnamed);
    for (const QFileInfo& file : unnamed) {
        QFile::remove(file.filePath());
    }
    lock_.reset();
    // Removing a folder fails if anything is left in it.
    std::error_code isInUse;
    std::filesystem::remove(path_, isInUse);
}

} // namespace thalweg
