#pragma once

#include "import/source_layer.h"

namespace thalweg {

/// For each feature of a layer, a reach that has its name and attributes, but no points yet.
/// Adds to `picked` which columns and units were used.
std::vector<Reach> readAttributes(const SourceLayer& layer, const ImportOptions& options,
                                  std::vector<std::string>& picked, ImportSurvey& survey,
                                  Problems& problems);

} // namespace thalweg
