#pragma once

#include "gis/dem.h"

#include <functional>
#include <optional>

namespace thalweg {

/// The samples of a DEM's own files.
struct DemLattice {
    Window window;
    bool isHeightmap = false; ///< It was given a size, as it has no place on the map.
    /// The heights that the least and the greatest value of such a heightmap stand for.
    std::optional<std::array<double, 2>> range;
};

/// Returns nothing unless the samples are one square lattice in that CRS, with north up.
std::optional<DemLattice> latticeOf(const DemSettings& settings, const Crs& crs);

struct RewrittenDem {
    std::vector<std::string> files;
    bool isClipped = false; ///< Some heights were beyond what the files can hold.
    double stepMetres = 0;  ///< The least change that they can hold. It is 0 for floats.
};

/// Writes each of a DEM's files again with some metres added, and every other value as it was. PNG,
/// TIFF, EXR and raw files keep their format, and others become GeoTIFF. `change` covers the
/// lattice.
RewrittenDem rewriteDem(const DemSettings& settings, const Raster& change,
                        const std::function<std::filesystem::path(const std::string&)>& pathOf);

} // namespace thalweg
