#include "gis/plain_image.h"

#include "base/error.h"
#include "base/text.h"
#include "gis/gdal_support.h"

namespace thalweg {

std::vector<Raster> readPlainImage(const std::filesystem::path& path, int side) {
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
    return bands;
}

} // namespace thalweg
