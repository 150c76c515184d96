#pragma once

#include "gis/height_encoding.h"

namespace thalweg {

/// Whether the name is that of an engine's heightmap: a bare square of numbers, with no header.
bool isRawHeightmap(const std::string& name);

/// Describes such a file to GDAL, as the text of a VRT. Its type of number and its byte order are
/// those that give the smoothest ground, unless `encoding` names the order.
std::string describeRawHeightmap(const std::string& source, const std::string& name,
                                 HeightEncoding encoding);

} // namespace thalweg
