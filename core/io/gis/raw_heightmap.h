#pragma once

#include "gis/gdal_support.h"
#include "gis/height_encoding.h"

#include <bit>
#include <optional>

namespace thalweg {

/// Whether the name is that of an engine's heightmap: a bare square of numbers, with no header.
bool isRawHeightmap(const std::string& name);

struct RawHeightmap {
    std::string source;
    int side = 0;
    GDALDataType type = GDT_UInt16;
    std::endian byteOrder = std::endian::little;

    GDALDatasetUniquePtr open() const;
};

/// Returns nothing unless the dataset is a `RawHeightmap`'s.
std::optional<std::endian> rawByteOrderOf(const GDALDataset& dataset);

/// Its type of number and its byte order are those that give the smoothest ground, unless
/// `encoding` names the order.
RawHeightmap describeRawHeightmap(const std::string& source, const std::string& name,
                                  HeightEncoding encoding);

} // namespace thalweg
