#pragma once

#include "gis/vector_file.h"
#include "import/survey.h"

namespace thalweg {

/// Whether a name is among some others, in any letter case.
bool hasName(const std::vector<std::string>& names, const std::string& name);

/// The numbers of a file's layers of lines or polygons. Throws if it has none.
std::vector<std::size_t> shapeLayersOf(const VectorFile& file, const std::string& fileName);

/// Those that the user names, or else those whose names say that they hold water, and that are not
/// empty. They are all added to `survey`. Throws if the names do not settle it.
std::vector<std::size_t> chooseLayers(const VectorFile& file, const std::string& fileName,
                                      const ImportOptions& options, ImportSurvey& survey);

std::vector<std::string> layerNames(const VectorFile& file, const std::vector<std::size_t>& layers);

} // namespace thalweg
