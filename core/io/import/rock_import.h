#pragma once

#include "import/import_options.h"

#include "document/document.h"

namespace thalweg {

/// An edit that adds a file's points, by their `radius` or `diameter`, and its polygons. Each has
/// exactly that outline at the water's level. Of the options it heeds those for the CRS, the region
/// and the decimal mark. A rock that is there already is not added again.
Document importRocks(Document document, const std::filesystem::path& file,
                     const ImportOptions& options = {});

} // namespace thalweg
