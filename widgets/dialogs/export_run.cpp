#include "dialogs/export_run.h"

#include "bake/bake.h"
#include "nodes/node_types.h"
#include "nodes/runs.h"
#include "session/live_run.h"
#include "support/controls.h"
#include "support/jobs.h"
#include "support/qt_text.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace thalweg {
namespace {

QString settingsKeyOf(const Session& session, const QString& preset) {
    return "exportFolders/" + QString((preset + ' ' + pathText(session.path())).toUtf8().toHex());
}

} // namespace

QString presetOf(const Document& document) {
    const auto node = std::ranges::find(document.nodes, &exportNode(), &Node::type);
    return node == document.nodes.end() ? QString() : toQt(node->get<std::string>("preset"));
}

QString lastExportFolder(const Session& session, const QString& preset) {
    if (session.exportFolders().contains(preset) || session.path().empty()) {
        return session.exportFolders().value(preset);
    }
    return QSettings().value(settingsKeyOf(session, preset)).toString();
}

QString exportFolderOf(const Session& session, const QString& preset) {
    if (const QString last = lastExportFolder(session, preset); !last.isEmpty()) {
        return last;
    }
    const QDir documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    const QString beside = pathText(std::filesystem::path(session.path()).replace_extension());
    return (beside.isEmpty() ? documents.filePath("thalweg") : beside) + '-' +
           QFileInfo(preset).fileName();
}

std::optional<QString> exportTo(const std::filesystem::path& folder, Session& session,
                                QWidget* parent) {
    finishTyping();
    BakeSummary summary;
    QStringList lines;
    Document document = session.document();
    const auto work = [&](const JobContext& job) {
        requireInputsSafe(document, folder);
        const auto warn = [&](const std::string& message) {
            lines.append(toQt(message));
        };
        const RunObserver observer{[&](const Node&, double share) { job.reportShare(share); },
                                   warn};
        const std::string id = document.firstOfType(exportNode()).id;
        document = withRunsUpTo(document, id, lacksRun, *session.evaluator(), observer, job.stop);
        const auto scene =
            session.evaluator()->evaluate<Scene>(document, document.node(id), job.stop);
        summary = bake(*scene, document.origin,
                       *Presets::installed().named(scene->settings.preset).exporter, folder,
                       {job.reportShare, warn}, job.stop);
    };
    if (!tryModal(parent, "Exporting", work)) {
        return std::nullopt;
    }
    session.apply("Keep the export's runs", [&](const Document&) { return document; });
    if (!session.liveRun().nodeId().empty()) {
        lines.append("The run on show has not been kept, so it is not in the export.");
    }
    const QString preset = presetOf(document);
    session.setExportFolder(preset, pathText(folder));
    if (!session.path().empty()) {
        QSettings().setValue(settingsKeyOf(session, preset), pathText(folder));
    }
    lines.prepend(toQt(describe(summary, folder)) + '.');
    return lines.join('\n');
}

} // namespace thalweg
