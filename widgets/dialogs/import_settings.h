#pragma once

#include "document/parameter.h"
#include "import/import_options.h"

#include <functional>

namespace thalweg {

/// One of the import's options, as a field of a form.
struct ImportSetting {
    Parameter parameter;
    std::function<ParameterValue(const ImportOptions&)> get;
    /// May throw an `Error`.
    std::function<void(ImportOptions&, const ParameterValue&)> set;
};

const std::vector<ImportSetting>& riverSettings();
const std::vector<ImportSetting>& terrainSettings();
const std::vector<ImportSetting>& meshSettings();

} // namespace thalweg
