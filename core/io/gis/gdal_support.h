#pragma once

// For this folder only: nothing outside it includes GDAL.

#include "base/pixel_grid.h"
#include "gis/crs.h"

#include <gdal_priv.h>

#include <array>
#include <filesystem>

namespace thalweg {

/// Readies GDAL, with every way to the network shut. Cheap after the first call.
void startGdal();

/// GDAL's last complaint on this thread, as a sentence.
std::string gdalComplaint();

std::string gdalPath(const std::filesystem::path& path);

/// Throws unless the path names something on this computer.
void requireExists(const std::filesystem::path& path);

/// In lower case, with no dot.
std::string extensionOf(const std::string& source);

/// `source` is what GDAL opens. If that has neither bands nor subdatasets, the error says that
/// `name` cannot be read as `what`, such as "a DEM".
GDALDatasetUniquePtr openRaster(const std::string& source, const std::string& name,
                                const char* what, CSLConstList options = nullptr);

/// GDAL's affine map, usually from pixels to a CRS.
using GeoTransform = std::array<double, 6>;

Box pixelsOf(GDALDataset& raster);
/// Nothing, for an image that has no place on the map.
std::optional<GeoTransform> placeOf(GDALDataset& raster);

GeoTransform geoTransformOf(const Window& window);
Point applied(const GeoTransform& transform, Point point);
/// The bounds of the box's corners.
Box applied(const GeoTransform& transform, const Box& box);

OGRSpatialReference referenceOf(const Crs& crs);
Crs crsOf(const OGRSpatialReference* reference);

/// As gdal_translate does with these arguments, in memory. Null if it fails.
GDALDatasetUniquePtr translated(GDALDataset& dataset, const std::string& arguments);

/// Closes a file that was being written, and throws if any of it failed to reach the disk.
void finishWriting(GDALDatasetUniquePtr dataset, const std::filesystem::path& path);

[[noreturn]] void throwWriteError(const std::filesystem::path& path);

} // namespace thalweg
