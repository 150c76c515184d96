#pragma once

#include "gis/memory_folder.h"

namespace thalweg {

/// GDAL reads OpenStreetMap XML only as the planet file has it: nodes, ways and then relations,
/// with rising, positive ids. Overpass and JOSM save it otherwise, or as JSON. This returns the
/// path of a copy in that form, or `source` itself if it needs none.
std::string inPlanetOrder(const std::string& source, const MemoryFolder& copies);

} // namespace thalweg
