#pragma once

// Turns an image's pixels into one number each, which is its height but for a scale and an offset.

#include "gis/gdal_support.h"
#include "gis/height_encoding.h"
#include "gis/transects.h"

namespace thalweg {

enum class Packing {
    Band,         ///< The first band, as it is.
    SwappedBytes, ///< The first band, whose two bytes its header puts in the wrong order.
    Grey,         ///< The red of each pixel, through any palette.
    TerrainRgb,   ///< Red, green and blue are the digits of a number, here and for Terrarium.
    Terrarium
};

/// From a value to metres.
struct HeightScale {
    double factor = 1;
    double offset = 0;

    double operator()(double value) const { return value * factor + offset; }
};

/// The scale that the packing itself sets, if it does.
std::optional<HeightScale> scaleOf(Packing packing);

/// The values in a part of an image, whose edges need not be whole, resampled to the nearest
/// pixel. What the file marks as missing, by a value, a mask or alpha, is not-a-number.
Raster readValues(GDALDataset& image, Packing packing, const Box& part, int columns, int rows,
                  const std::string& name);

PixelReader readerOf(GDALDataset& image, Packing packing, const std::string& name);
Transects transectsOf(GDALDataset& image, Packing packing, const std::string& name);

/// Whether it has red, green and blue bands, or is bytes with a palette.
bool isColoured(GDALDataset& image);

/// The packing that the user names, or else the one under which the image looks like ground.
/// Nothing, if it has colours that no packing explains.
std::optional<Packing> packingOf(GDALDataset& image, HeightEncoding encoding,
                                 const std::string& name);

} // namespace thalweg
