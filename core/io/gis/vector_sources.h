#pragma once

#include "gis/gdal_support.h"
#include "gis/memory_folder.h"

#include <list>

namespace thalweg {

/// The data sets that a file holds: itself, or those in an archive.
struct VectorSources {
    /// Throws if any cannot be read. `codePage` is for shapefiles that have no .cpg.
    VectorSources(const std::filesystem::path& path, const std::string& codePage);

    std::list<MemoryFolder> copies;
    std::vector<GDALDatasetUniquePtr> datasets;
};

bool archiveHoldsVectors(const std::filesystem::path& archive);

} // namespace thalweg
