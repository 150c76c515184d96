#include "window/project_files.h"

#include "base/paths.h"
#include "document/project_file.h"
#include "import/import.h"
#include "nodes/node_types.h"
#include "project/project_origin.h"
#include "project/wiring.h"
#include "samples/samples.h"
#include "session/live_run.h"
#include "support/controls.h"
#include "support/jobs.h"
#include "support/qt_text.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QStandardPaths>

namespace thalweg {
namespace {

constexpr int mostRecent = 8;
const QString projectFilter = "Thalweg projects (*.thalweg)";

Document loadSample(const std::string& name, const JobContext& job) {
    const RunObserver observer{[&](const Node&, double fraction) {
        job.reportFraction(fraction);
    }};
    const std::filesystem::path folder =
        pathOf(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)) / "samples";
    const std::filesystem::path project = folder / name / (name + std::string(projectExtension));
    return openProject(std::filesystem::exists(project)
                           ? project
                           : writeSample(name, folder / name, observer, job.stop));
}

} // namespace

QString projectName(const std::filesystem::path& path) {
    return path.empty() ? "Untitled" : pathText(path.stem());
}

ProjectFiles::ProjectFiles(Session& session, QWidget& window)
    : session_(session), window_(window), autosave_(session) {
    connect(&autosave_, &Autosave::failed, this, &ProjectFiles::autosaveFailed);
    connect(&session, &Session::opened, this, &ProjectFiles::noteFileTime);
}

QStringList ProjectFiles::recent() {
    return QSettings().value("recent").toStringList();
}

QString ProjectFiles::folder() const {
    return session_.path().empty() ? QSettings().value("folder").toString()
                                   : pathText(session_.path().parent_path());
}

void ProjectFiles::rememberFolderOf(const QString& file) {
    QSettings().setValue("folder", QFileInfo(file).absolutePath());
}

void ProjectFiles::remember(const std::filesystem::path& path) {
    QStringList files = recent();
    files.removeAll(pathText(path));
    files.prepend(pathText(path));
    QSettings().setValue("recent", QStringList(files.mid(0, mostRecent)));
    rememberFolderOf(pathText(path));
    Q_EMIT recentChanged();
}

void ProjectFiles::adopt(Document document, const std::filesystem::path& path, bool isModified) {
    const std::filesystem::path whole = path.empty() ? path : absolutePath(path);
    session_.open(std::move(document), whole, isModified);
    if (!whole.empty()) {
        remember(whole);
    }
}

std::optional<Document> ProjectFiles::load(const std::filesystem::path& path) {
    std::optional<Document> document;
    const auto work = [&](const JobContext&) {
        document = openProject(path);
    };
    return tryModal(&window_, "Opening", work) ? document : std::nullopt;
}

void ProjectFiles::startEmpty() {
    if (mayClose()) {
        adopt(withGround(makeDocument("", nullptr), {.id = "plain", .type = &plainNode()}), {},
              false);
    }
}

void ProjectFiles::openSample(const std::string& name) {
    Document document;
    const auto work = [&](const JobContext& job) {
        document = loadSample(name, job);
    };
    if (mayClose() && tryModal(&window_, "Making the sample", work)) {
        adopt(std::move(document), {}, false);
    }
}

void ProjectFiles::chooseAndOpen() {
    const QString file = QFileDialog::getOpenFileName(&window_, "Open", folder(), projectFilter);
    if (!file.isEmpty()) {
        open(pathOf(file));
    }
}

void ProjectFiles::open(const std::filesystem::path& path) {
    if (auto document = mayClose() ? load(path) : std::nullopt) {
        adopt(std::move(*document), path, false);
    }
}

bool ProjectFiles::offerRecovery() {
    for (const Recovery& recovery : findRecoveries()) {
        QMessageBox box(QMessageBox::Question, "Recover work",
                        QString("Thalweg ended with unsaved changes to “%1”. They were kept on %2.")
                            .arg(projectName(recovery.original),
                                 QLocale().toString(recovery.time, "d MMMM yyyy 'at' hh:mm")),
                        QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel, &window_);
        box.setTextFormat(Qt::PlainText);
        box.button(QMessageBox::Open)->setText("Recover");
        box.button(QMessageBox::Discard)->setText("Discard");
        box.button(QMessageBox::Cancel)->setText("Later");
        box.setDefaultButton(QMessageBox::Open);
        const int answer = box.exec();
        if (answer == QMessageBox::Discard) {
            recovery.discard();
        }
        if (auto document =
                answer == QMessageBox::Open ? load(pathOf(recovery.file)) : std::nullopt) {
            adopt(std::move(*document), recovery.original, true);
            autosave_.adopt(recovery);
            return true;
        }
    }
    return false;
}

bool ProjectFiles::saveTo(const std::filesystem::path& path) {
    finishTyping();
    const auto work = [&path, document = session_.document()](const JobContext&) {
        saveProject(document, path);
    };
    if (!tryModal(&window_, "Saving", work)) {
        return false;
    }
    session_.markSaved(path);
    noteFileTime();
    remember(path);
    return true;
}

void ProjectFiles::noteFileTime() {
    fileTime_ = QFileInfo(pathText(session_.path())).lastModified();
}

bool ProjectFiles::mayReplaceFile() {
    const QFileInfo file(pathText(session_.path()));
    return !file.exists() || file.lastModified() == fileTime_ ||
           QMessageBox::question(&window_, "Changed by another program",
                                 "Another program has changed the project's file since it was "
                                 "opened here. Replace it? "
                                 "To keep both, cancel and use Save as.",
                                 QMessageBox::Save | QMessageBox::Cancel,
                                 QMessageBox::Cancel) == QMessageBox::Save;
}

bool ProjectFiles::save() {
    return session_.path().empty()
               ? saveAs()
               : mayReplaceFile() && saveTo(std::filesystem::path(session_.path()));
}

bool ProjectFiles::saveAs() {
    QFileDialog dialog(&window_, "Save as", folder(), projectFilter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("thalweg");
    dialog.selectFile(projectName(session_.path()) + toQt(projectExtension));
    if (dialog.exec() != QDialog::Accepted) {
        return false;
    }
    const std::filesystem::path path = pathOf(dialog.selectedFiles().front());
    if (!isProject(path)) {
        showError(&window_, "Not saved", "A project's name must end in .thalweg.");
        return saveAs();
    }
    return saveTo(path);
}

bool ProjectFiles::mayClose() {
    const bool isSafe = settleUnsavedWork();
    if (isSafe) {
        Q_EMIT leaving();
    }
    return isSafe;
}

bool ProjectFiles::settleUnsavedWork() {
    finishTyping();
    if (!session_.liveRun().nodeId().empty() &&
        QMessageBox::question(&window_, "Unkept run",
                              "The run on show has not been kept in the project. Drop it?",
                              QMessageBox::Discard | QMessageBox::Cancel) != QMessageBox::Discard) {
        return false;
    }
    if (!session_.isModified()) {
        return true;
    }
    QMessageBox box(QMessageBox::Question, "Unsaved changes",
                    QString("Save the changes to “%1”?").arg(projectName(session_.path())),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Save ? save() : answer == QMessageBox::Discard;
}

} // namespace thalweg
