#include "dialogs/export_run.h"

#include "facade/project.h"
#include "nodes/node_types.h"
#include "session/live_run.h"
#include "support/controls.h"
#include "support/jobs.h"
#include "support/qt_text.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace thalweg {
namespace {

QString settingsKeyOf(const Session& session, const QString& name) {
    return "exportFolders/" + QString((name + ' ' + pathText(session.path())).toUtf8().toHex());
}

/// It is the preset, with the id of any export node but the first. Baking all puts the first in
/// the folder itself, so those two choices share a name.
QString exportNameOf(const Document& document, const ExportChoice& choice) {
    const std::vector<std::string> ids = exportIdsOf(document);
    if (ids.empty()) {
        return {};
    }
    const Node& node = document.node(choice.empty() ? ids.front() : choice);
    return toQt(node.get<std::string>("preset") + (node.id == ids.front() ? "" : "-" + node.id));
}

} // namespace

ExportChoice lastExportOf(const Session& session) {
    const Node* active = session.document().findOfType(exportNode());
    return session.exportsAll || active == nullptr ? ExportChoice() : active->id;
}

QString lastExportFolder(const Session& session, const Document& document,
                         const ExportChoice& choice) {
    const QString name = exportNameOf(document, choice);
    if (session.exportFolders.contains(name) || session.path().empty()) {
        return session.exportFolders.value(name);
    }
    return QSettings().value(settingsKeyOf(session, name)).toString();
}

QString exportFolderOf(const Session& session, const Document& document,
                       const ExportChoice& choice) {
    if (const QString last = lastExportFolder(session, document, choice); !last.isEmpty()) {
        return last;
    }
    const QDir documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    const QString beside = pathText(std::filesystem::path(session.path()).replace_extension());
    return (beside.isEmpty() ? documents.filePath("thalweg") : beside) + '-' +
           QFileInfo(exportNameOf(document, choice)).fileName();
}

void rememberExportFolder(Session& session, const ExportChoice& choice, const QString& folder) {
    const QString name = exportNameOf(session.document(), choice);
    session.exportFolders[name] = folder;
    if (!session.path().empty()) {
        QSettings().setValue(settingsKeyOf(session, name), folder);
    }
}

std::optional<QString> exportTo(const std::filesystem::path& folder, const ExportChoice& choice,
                                Session& session, QWidget* parent) {
    finishTyping();
    QStringList lines;
    Project project(session.document(), session.evaluator());
    const auto work = [&](const JobContext& job) {
        QStringList warnings;
        const auto warn = [&](const std::string& message) {
            warnings.append(inFormTerms(toQt(message)));
        };
        const RunObserver runs{[&](const Node&, double fraction) { job.reportFraction(fraction); },
                               warn};
        for (const BakedExport& baked :
             project.bake({folder, choice}, {job.reportFraction, warn}, runs, job.stop)) {
            lines.append(toQt(describe(baked.summary, baked.folder)) + '.');
        }
        lines += warnings;
    };
    if (!tryModal(parent, "Exporting", work)) {
        return std::nullopt;
    }
    session.apply("Keep the export's runs", [&](const Document&) { return project.document; });
    if (!session.liveRun().nodeId().empty()) {
        lines.append("The run on show has not been kept, so it is not in the export.");
    }
    session.exportsAll = choice.empty();
    rememberExportFolder(session, choice, pathText(folder));
    return lines.join('\n');
}

} // namespace thalweg
