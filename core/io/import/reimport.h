#pragma once

#include "document/document.h"
#include "import/import_options.h"
#include "import/survey.h"

namespace thalweg {

/// The options that say how files are read, as text. The files and the DEM are kept in nodes.
std::map<std::string, std::string> recordOf(const ImportOptions& options);

/// The options of `recordOf` that are set in `changes`, and otherwise those of `old`.
ImportOptions amended(const ImportOptions& old, const ImportOptions& changes);

/// What a project's rivers were imported with, and its DEM if that is still there.
ImportOptions importOptionsOf(const Document& document);

/// An edit that reads the rivers anew and makes every hand edit again.
Document reimport(Document document, ImportOptions options, ImportSurvey& survey);

/// An edit that imports files beside the document's own rivers, into a node that it puts in focus.
Document withMoreRivers(Document document, const ImportOptions& options, ImportSurvey& survey);

} // namespace thalweg
