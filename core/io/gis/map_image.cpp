#include "gis/map_image.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "gis/gdal_support.h"

#include <gdal_utils.h>
#include <mutex>

namespace thalweg {
namespace {

constexpr int bytesPerPixel = 4;

/// The arguments of gdal_translate that make any image red, green and blue bytes with a mask.
std::string toColourArguments(GDALDataset& image) {
    GDALRasterBand& first = *image.GetRasterBand(1);
    if (first.GetColorTable() != nullptr) {
        return "-of VRT -expand rgba";
    }
    return fmt::format(
        "-of VRT -ot Byte {} {} -mask mask,1 -a_nodata none -colorinterp red,green,blue",
        image.GetRasterCount() >= 3 ? "-b 1 -b 2 -b 3" : "-b 1 -b 1 -b 1",
        first.GetRasterDataType() == GDT_Byte ? "" : "-scale");
}

} // namespace

struct MapImage::Source {
    std::string name;
    std::string targetWkt; ///< Empty if it needs no reprojection.
    GDALDatasetUniquePtr file;
    GDALDatasetUniquePtr colours;
    std::mutex mutex;
};

MapImage::MapImage(const std::filesystem::path& path, const Crs& crs)
    : source_(std::make_unique<Source>()) {
    requireExists(path);
    Source& source = *source_;
    source.name = toText(path);
    source.file = openRaster(gdalPath(path), source.name, "an image");
    const std::optional<GeoTransform> toMap = placeOf(*source.file);
    if (!toMap || source.file->GetRasterCount() == 0) {
        throw Error("{}: it has no place on the map. Georeference it in a GIS, or put its world "
                    "file beside it.",
                    source.name);
    }
    source.colours = translated(*source.file, toColourArguments(*source.file));
    if (!source.colours) {
        throw Error("{}: its bands cannot be shown as a picture. {} Export it again as a GeoTIFF.",
                    source.name, gdalComplaint());
    }

    const Crs own = crsOf(source.file->GetSpatialRef());
    source.targetWkt = own.isNone() ? "" : crs.wkt();
    bounds_ = Reprojection(own, crs)(applied(*toMap, pixelsOf(*source.file)));
    key_ = hashOf(source.name, crs.wkt(), keyOfWriteTime(path));
}

MapImage::~MapImage() = default;

std::vector<std::uint8_t> MapImage::read(const Window& window) const {
    const Box box = window.bounds();
    CPLStringList arguments(CSLTokenizeString(
        fmt::format("-of MEM -dstalpha -r bilinear -te {} {} {} {} -ts {} {}", box.low.x, box.low.y,
                    box.high.x, box.high.y, window.columns, window.rows)
            .c_str()));
    if (!source_->targetWkt.empty()) {
        arguments.AddString("-t_srs").AddString(source_->targetWkt.c_str());
    }
    const std::unique_ptr<GDALWarpAppOptions, decltype(&GDALWarpAppOptionsFree)> options(
        GDALWarpAppOptionsNew(arguments.List(), nullptr), GDALWarpAppOptionsFree);

    const std::scoped_lock lock(source_->mutex);
    GDALDatasetH colours = source_->colours.get();
    const GDALDatasetUniquePtr warped(
        GDALDataset::FromHandle(GDALWarp("", nullptr, 1, &colours, options.get(), nullptr)));
    std::vector<std::uint8_t> bytes(static_cast<std::size_t>(window.columns) * window.rows *
                                    bytesPerPixel);
    if (!warped || warped->RasterIO(GF_Read, 0, 0, window.columns, window.rows, bytes.data(),
                                    window.columns, window.rows, GDT_Byte, bytesPerPixel, nullptr,
                                    bytesPerPixel, 0, 1, nullptr) != CE_None) {
        throw Error("{}: it cannot be laid on the map. {} Check that it is whole, and its CRS.",
                    source_->name, gdalComplaint());
    }
    return bytes;
}

} // namespace thalweg
