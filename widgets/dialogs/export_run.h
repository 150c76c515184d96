#pragma once

#include "session/session.h"

#include <QWidget>

namespace thalweg {

/// The id of the export node to bake. It is empty for all of them.
using ExportChoice = std::string;

/// It is the active export node if the last export was of one node, and otherwise all.
ExportChoice lastExportOf(const Session& session);

/// Where that choice last went with the document's settings; empty if it has not been exported.
/// Each node and preset has its own, since an export removes what another left in its folder.
QString lastExportFolder(const Session& session, const Document& document,
                         const ExportChoice& choice);
/// That, or else a folder to suggest.
QString exportFolderOf(const Session& session, const Document& document,
                       const ExportChoice& choice);

void rememberExportFolder(Session& session, const ExportChoice& choice, const QString& folder);

/// Bakes the document behind a progress dialog, and remembers the folder. Gives a report, or
/// nothing if it failed or was cancelled.
std::optional<QString> exportTo(const std::filesystem::path& folder, const ExportChoice& choice,
                                Session& session, QWidget* parent);

} // namespace thalweg
