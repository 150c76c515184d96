#pragma once

#include "import/source_layer.h"

namespace thalweg {

/// Settles each layer's CRS, picks the working CRS, and moves every feature into it.
///
/// The working CRS is the DEM's, else the input's, if that is projected in metres and true to scale
/// within 1%; otherwise it is the local UTM zone.
Crs placeLayers(std::vector<SourceLayer>& layers, const ImportOptions& options, Problems& problems);

/// For a project that starts from terrain alone.
Crs workingCrsOf(const DemSettings& dem);

} // namespace thalweg
