#include "gis/height_values.h"

#include "base/error.h"

namespace thalweg {
namespace {

/// A part of an image, and the number of pixels that it is read into.
struct PixelRequest {
    Box part;
    int columns = 0;
    int rows = 0;
    const std::string& name;
};

Raster readBand(GDALRasterBand& band, const PixelRequest& request) {
    const Box& part = request.part;
    GDALRasterIOExtraArg exact;
    INIT_RASTERIO_EXTRA_ARG(exact);
    exact.bFloatingPointWindowValidity = TRUE;
    exact.dfXOff = part.low.x;
    exact.dfYOff = part.low.y;
    exact.dfXSize = part.size().x;
    exact.dfYSize = part.size().y;
    const int left = static_cast<int>(part.low.x);
    const int top = static_cast<int>(part.low.y);
    Raster values(request.columns, request.rows);
    if (band.RasterIO(GF_Read, left, top, static_cast<int>(std::ceil(part.high.x)) - left,
                      static_cast<int>(std::ceil(part.high.y)) - top, values.values.data(),
                      values.columns, values.rows, GDT_Float32, 0, 0, &exact) != CE_None) {
        throw Error("{}: its pixels cannot be read. {} If it is cut short or damaged, copy or "
                    "export it again.",
                    request.name, gdalComplaint());
    }
    return values;
}

/// A band of 16 bits or more holds heights, and its palette is only a way to show them.
const GDALColorTable* paletteOf(GDALDataset& image) {
    GDALRasterBand& band = *image.GetRasterBand(1);
    return band.GetRasterDataType() == GDT_Byte ? band.GetColorTable() : nullptr;
}

/// `channel` is 0 for red, 1 for green and 2 for blue.
Raster readChannel(GDALDataset& image, int channel, const PixelRequest& request) {
    const bool hasOwnBand = image.GetRasterCount() >= 3;
    Raster values = readBand(*image.GetRasterBand(hasOwnBand ? channel + 1 : 1), request);
    if (const GDALColorTable* palette = paletteOf(image)) {
        for (float& value : values.values) {
            const GDALColorEntry* colour = palette->GetColorEntry(static_cast<int>(value));
            value =
                colour == nullptr || colour->c4 == 0
                    ? noValue
                    : static_cast<float>(std::array{colour->c1, colour->c2, colour->c3}[channel]);
        }
    }
    return values;
}

Raster readDigits(GDALDataset& image, const PixelRequest& request) {
    Raster numbers(request.columns, request.rows);
    for (const int channel : {0, 1, 2}) {
        std::ranges::transform(numbers.values, readChannel(image, channel, request).values,
                               numbers.values.begin(),
                               [](float number, float digit) { return number * 256 + digit; });
    }
    return numbers;
}

void swapBytes(Raster& values, bool isSigned) {
    for (float& value : values.values) {
        const auto bits = static_cast<std::uint16_t>(static_cast<int>(value));
        const auto swapped = static_cast<std::uint16_t>(bits << 8 | bits >> 8);
        value = static_cast<float>(isSigned ? static_cast<std::int16_t>(swapped) : swapped);
    }
}

/// GDAL takes alpha for a mask only in images of 8 or 16 bits.
GDALRasterBand* maskOf(GDALDataset& image) {
    GDALRasterBand* last = image.GetRasterBand(image.GetRasterCount());
    if (image.GetRasterCount() > 1 && last->GetColorInterpretation() == GCI_AlphaBand) {
        return last;
    }
    GDALRasterBand& first = *image.GetRasterBand(1);
    return (first.GetMaskFlags() & (GMF_ALL_VALID | GMF_NODATA)) == 0 ? first.GetMaskBand()
                                                                      : nullptr;
}

void clearMissing(GDALDataset& image, Packing packing, const PixelRequest& request,
                  Raster& values) {
    const auto clearWhere = [&](const Raster& marks, float mark) {
        std::ranges::transform(values.values, marks.values, values.values.begin(),
                               [&](float value, float at) { return at == mark ? noValue : value; });
    };
    GDALRasterBand& first = *image.GetRasterBand(1);
    int hasNoData = 0;
    const auto noData = static_cast<float>(first.GetNoDataValue(&hasNoData));
    if (hasNoData != 0 && paletteOf(image) != nullptr) {
        clearWhere(readBand(first, request), noData);
    } else if (hasNoData != 0) {
        // A packed pixel is missing only if all three of its digits are.
        constexpr float allDigits = 0x010101;
        clearWhere(values, scaleOf(packing) ? noData * allDigits : noData);
    }
    if (GDALRasterBand* mask = maskOf(image)) {
        clearWhere(readBand(*mask, request), 0);
    }
}

/// Engines also keep a heightmap in red alone, with green and blue black.
bool isGreyOrRed(const std::vector<float>& colours) {
    constexpr int compressionNoise = 2;
    bool isGrey = true;
    bool isRed = true;
    for (const float colour : colours) {
        const auto digits = static_cast<int>(colour);
        const auto [least, most] = std::minmax({digits >> 16, digits >> 8 & 255, digits & 255});
        isGrey = isGrey && most - least <= compressionNoise;
        isRed = isRed && (digits & 0xffff) == 0;
    }
    return isGrey || isRed;
}

/// Other colours, read as digits, give heights that are not on Earth, or cliffs all over.
bool looksLikeGround(Transects colours, const HeightScale& scale) {
    constexpr double lowestMedianMetres = -3000;
    constexpr double highestMetres = 9000;
    constexpr double cliffMetres = 200;
    for (Transect& transect : colours) {
        // Black or white fills the margins of such tiles.
        std::ranges::replace(transect.values, 0.0F, noValue);
        std::ranges::replace(transect.values, float{0xffffff}, noValue);
    }
    const std::vector<float> values = valuesIn(colours);
    return scale(quantileOf(values, 0.5)) > lowestMedianMetres &&
           scale(quantileOf(values, 0.99)) < highestMetres &&
           scale.factor * quantileOf(stepsIn(colours), 0.99) < cliffMetres;
}

bool hasEqualBands(GDALDataset& image, const std::string& name) {
    const auto valuesOf = [&](int channel) {
        const auto read = [&](const PixelRect& rect) {
            const Point corner{static_cast<double>(rect.column), static_cast<double>(rect.row)};
            const int columns = static_cast<int>(rect.columns);
            return readChannel(image, channel,
                               {{corner, corner + Point{1.0 * columns, 1}}, columns, 1, name});
        };
        return valuesIn(transectsOf(read, image.GetRasterXSize(), image.GetRasterYSize()));
    };
    const std::vector<float> green = valuesOf(1);
    return green == valuesOf(2) && (green == valuesOf(0) || quantileOf(green, 1) == 0);
}

std::optional<Packing> packingOfColours(GDALDataset& image, const std::string& name) {
    if (image.GetRasterBand(1)->GetRasterDataType() != GDT_Byte) {
        return hasEqualBands(image, name) ? std::optional(Packing::Grey) : std::nullopt;
    }
    const Transects colours = transectsOf(image, Packing::TerrainRgb, name);
    if (isGreyOrRed(valuesIn(colours))) {
        return Packing::Grey;
    }
    for (const Packing packing : {Packing::TerrainRgb, Packing::Terrarium}) {
        if (looksLikeGround(colours, scaleOf(packing).value_or(HeightScale()))) {
            return packing;
        }
    }
    return std::nullopt;
}

/// Only formats whose byte order is written by hand, or not at all, ever have it wrong.
bool hasSwappedBytes(GDALDataset& image, HeightEncoding encoding, const std::string& name) {
    const std::string_view driver = image.GetDriver() != nullptr ? image.GetDriverName() : "";
    const bool isSuspect = encoding == HeightEncoding::BigEndian || driver == "EHdr" ||
                           driver == "ENVI" || driver == "SRTMHGT" || driver == "GenBin";
    return isSuspect &&
           GDALGetDataTypeSizeBits(image.GetRasterBand(1)->GetRasterDataType()) == 16 &&
           2 * roughnessOf(transectsOf(image, Packing::SwappedBytes, name)) <
               roughnessOf(transectsOf(image, Packing::Band, name));
}

} // namespace

std::optional<HeightScale> scaleOf(Packing packing) {
    if (packing == Packing::TerrainRgb) {
        return HeightScale{0.1, -10000};
    }
    if (packing == Packing::Terrarium) {
        return HeightScale{1.0 / 256, -32768};
    }
    return std::nullopt;
}

Raster readValues(GDALDataset& image, Packing packing, const Box& part, int columns, int rows,
                  const std::string& name) {
    const PixelRequest request{part, columns, rows, name};
    GDALRasterBand& first = *image.GetRasterBand(1);
    Raster values = scaleOf(packing)           ? readDigits(image, request)
                    : packing == Packing::Grey ? readChannel(image, 0, request)
                                               : readBand(first, request);
    if (packing == Packing::SwappedBytes) {
        swapBytes(values, first.GetRasterDataType() == GDT_Int16);
    }
    clearMissing(image, packing, request, values);
    return values;
}

PixelReader readerOf(GDALDataset& image, Packing packing, const std::string& name) {
    return [&image, packing, name](const PixelRect& rect) {
        const Point corner{static_cast<double>(rect.column), static_cast<double>(rect.row)};
        const auto columns = static_cast<int>(rect.columns);
        const auto rows = static_cast<int>(rect.rows);
        return readValues(image, packing, {corner, corner + Point{1.0 * columns, 1.0 * rows}},
                          columns, rows, name);
    };
}

Transects transectsOf(GDALDataset& image, Packing packing, const std::string& name) {
    return transectsOf(readerOf(image, packing, name), image.GetRasterXSize(),
                       image.GetRasterYSize());
}

bool isColoured(GDALDataset& image) {
    GDALRasterBand& first = *image.GetRasterBand(1);
    return paletteOf(image) != nullptr ||
           (image.GetRasterCount() >= 3 && (first.GetRasterDataType() == GDT_Byte ||
                                            first.GetColorInterpretation() == GCI_RedBand));
}

std::optional<Packing> packingOf(GDALDataset& image, HeightEncoding encoding,
                                 const std::string& name) {
    if (encoding == HeightEncoding::Plain) {
        return Packing::Band;
    }
    if (encoding == HeightEncoding::TerrainRgb || encoding == HeightEncoding::Terrarium) {
        if (!isColoured(image)) {
            throw Error("{}: it has no colours, so it is not {}. Leave out --dem-encoding.", name,
                        nameOf(encoding));
        }
        return encoding == HeightEncoding::TerrainRgb ? Packing::TerrainRgb : Packing::Terrarium;
    }
    if (isColoured(image)) {
        return packingOfColours(image, name);
    }
    return hasSwappedBytes(image, encoding, name) ? Packing::SwappedBytes : Packing::Band;
}

} // namespace thalweg
