#include "gis/plain_image.h"

#include "base/error.h"
#include "base/text.h"
#include "gis/gdal_support.h"

namespace thalweg {
namespace {

struct PlainImage {
    std::vector<Raster> bands;
    double white = 0; ///< The greatest value that the file can hold. It is 0 for floats.
};

double whiteOf(GDALRasterBand& band) {
    if (band.GetColorTable() != nullptr) {
        return 255;
    }
    const char* stated = band.GetMetadataItem("NBITS", "IMAGE_STRUCTURE");
    const double bits = toNumber(stated != nullptr ? stated : "")
                            .value_or(GDALGetDataTypeSizeBits(band.GetRasterDataType()));
    return GDALDataTypeIsFloating(band.GetRasterDataType()) != 0 ? 0 : std::exp2(bits) - 1;
}

PlainImage readScaled(const std::filesystem::path& path, int side) {
    requireExists(path);
    startGdal();
    const auto unreadable = [&] {
        return Error("{}: cannot be read as an image. {} Save it again as a PNG.", toText(path),
                     gdalComplaint());
    };
    const GDALDatasetUniquePtr file(
        GDALDataset::Open(gdalPath(path).c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR));
    if (!file || file->GetRasterCount() == 0) {
        throw unreadable();
    }
    const bool hasPalette = file->GetRasterBand(1)->GetColorTable() != nullptr;
    const GDALDatasetUniquePtr scaled = translated(
        *file, fmt::format("-of MEM -ot Float32 -a_nodata none -r cubic -outsize {0} {0} {1}", side,
                           hasPalette ? "-expand rgb" : ""));
    if (!scaled) {
        throw unreadable();
    }
    std::vector bands(scaled->GetRasterCount() >= 3 ? 3 : 1, Raster(side, side));
    for (int band = 0; band < std::ssize(bands); ++band) {
        if (scaled->GetRasterBand(band + 1)->RasterIO(GF_Read, 0, 0, side, side,
                                                      bands[band].values.data(), side, side,
                                                      GDT_Float32, 0, 0, nullptr) != CE_None) {
            throw unreadable();
        }
        std::ranges::replace_if(
            bands[band].values, [](float value) { return !std::isfinite(value); }, 0.0F);
    }
    return {std::move(bands), whiteOf(*file->GetRasterBand(1))};
}

} // namespace

std::vector<Raster> readPlainImage(const std::filesystem::path& path, int side) {
    return readScaled(path, side).bands;
}

std::vector<Raster> readColours(const std::filesystem::path& path, int side) {
    PlainImage image = readScaled(path, side);
    for (Raster& band : image.bands) {
        for (float& value : band.values) {
            value = static_cast<float>(image.white > 0 ? value / image.white
                                                       : std::pow(std::max(value, 0.0F), 1 / 2.2));
        }
    }
    return std::move(image.bands);
}

} // namespace thalweg
