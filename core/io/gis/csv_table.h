#pragma once

#include "gis/gdal_support.h"
#include "gis/memory_folder.h"

namespace thalweg {

/// Opens a CSV file whose shapes are in a column of WKT, or in columns of x and y. Its header may
/// come after a title, or after the "sep=" line that Excel reads. Null if it cannot be read.
GDALDatasetUniquePtr openCsv(const std::string& source, const MemoryFolder& copies);

} // namespace thalweg
