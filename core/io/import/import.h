#pragma once

#include "document/document.h"
#include "import/survey.h"
#include "node_data/river_data.h"
#include "project/wiring.h"

namespace thalweg {

/// Reads GIS files, repairs them, and gives a document that is ready to bake. A DEM alone gets an
/// extract node, whose rivers can then be copied.
Document importFiles(const ImportOptions& options);
Document importFiles(const ImportOptions& options, ImportSurvey& survey);

bool isProject(const std::filesystem::path& path);

/// An edit that gives the document this DEM, in place of any that it has, or else with a carve
/// node.
Document setDem(Document document, const DemSettings& dem);

/// Gives the active rivers the kind of bed that the options name, if they name one.
Document withBedOf(Document document, const ImportOptions& options);

} // namespace thalweg
