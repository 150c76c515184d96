#include "gis/gdal_support.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "gis/gdal_sandbox.h"
#include "gis/unread_formats.h"

#include <gdal_utils.h>

#include <mutex>

namespace thalweg {
namespace {

/// The package for Windows brings GDAL's and PROJ's data. Other programs there set variables that
/// name their own data and drivers, which are often of another version.
void useBundledData() {
    const std::filesystem::path data = installFolder() / "share/thalweg";
    if (std::error_code missing; std::filesystem::exists(data / "proj", missing)) {
        const std::string proj = toText(data / "proj");
        OSRSetPROJSearchPaths(std::array<const char*, 2>{proj.c_str(), nullptr}.data());
        CPLSetConfigOption("GDAL_DATA", toText(data / "gdal").c_str());
        CPLSetConfigOption("GDAL_DRIVER_PATH", "disable");
    }
}

void configure() {
    CPLSetErrorHandler(CPLQuietErrorHandler);
    useBundledData();
    GDALAllRegister();
    confineGdal();

    constexpr GIntBig blockCacheBytes = 64 << 20;
    GDALSetCacheMax64(blockCacheBytes);
    // A fixed date makes GeoPackages reproducible.
    CPLSetConfigOption("OGR_CURRENT_DATE", "2000-01-01T00:00:00.000Z");
    CPLSetConfigOption("OGR_GEOJSON_MAX_OBJ_SIZE", "0");
    // A DEM's vertical CRS gives its unit, and says whether it holds depths.
    CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES");
    // Reading a file leaves nothing beside it.
    CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
}

} // namespace

void startGdal() {
    static std::once_flag once;
    std::call_once(once, configure);
    CPLErrorReset();
}

std::string gdalComplaint() {
    constexpr std::size_t longest = 300;
    std::string complaint = printable(trimmed(CPLGetLastErrorMsg()).substr(0, longest));
    if (complaint.empty()) {
        return "GDAL gives no reason.";
    }
    return complaint.ends_with('.') ? complaint : complaint + '.';
}

std::string gdalPath(const std::filesystem::path& path) {
    return toText(absolutePath(path));
}

void requireExists(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) {
        throw Error("{}: there is no such file. Check the path.", toText(path));
    }
}

std::string extensionOf(const std::string& source) {
    return lowered(CPLGetExtension(source.c_str()));
}

GDALDatasetUniquePtr openRaster(const std::string& source, const std::string& name,
                                const char* what, CSLConstList options) {
    startGdal();
    GDALDatasetUniquePtr raster(GDALDataset::Open(
        source.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, nullptr, options));
    if (!raster) {
        refuseUnreadFormat(source, name);
    }
    if (!raster ||
        (raster->GetRasterCount() == 0 && raster->GetMetadata("SUBDATASETS") == nullptr)) {
        throw Error("{}: cannot be read as {}. {} Export it again as a GeoTIFF.", name, what,
                    gdalComplaint());
    }
    return raster;
}

Box pixelsOf(GDALDataset& raster) {
    return {{0, 0}, {1.0 * raster.GetRasterXSize(), 1.0 * raster.GetRasterYSize()}};
}

std::optional<GeoTransform> placeOf(GDALDataset& raster) {
    GeoTransform toMap{};
    constexpr GeoTransform unset{0, 1, 0, 0, 0, 1};
    if (raster.GetGeoTransform(toMap.data()) != CE_None || toMap == unset) {
        return std::nullopt;
    }
    return toMap;
}

GeoTransform geoTransformOf(const Window& window) {
    return {window.northWest.x, window.pixelSize, 0, window.northWest.y, 0, -window.pixelSize};
}

Point applied(const GeoTransform& transform, Point point) {
    return {transform[0] + transform[1] * point.x + transform[2] * point.y,
            transform[3] + transform[4] * point.x + transform[5] * point.y};
}

Box applied(const GeoTransform& transform, const Box& box) {
    return boundsOf(std::array{applied(transform, box.low), applied(transform, box.high),
                               applied(transform, Point{box.low.x, box.high.y}),
                               applied(transform, Point{box.high.x, box.low.y})});
}

OGRSpatialReference referenceOf(const Crs& crs) {
    OGRSpatialReference reference;
    if (!crs.isNone()) {
        reference.importFromWkt(crs.wkt().c_str());
    }
    reference.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return reference;
}

Crs crsOf(const OGRSpatialReference* reference) {
    // GeoPackage gives a layer with no CRS a stand-in called "Undefined ...".
    if (reference == nullptr || (!reference->IsProjected() && !reference->IsGeographic()) ||
        std::string_view(reference->GetName()).starts_with("Undefined")) {
        return {};
    }
    OGRSpatialReference flat = *reference;
    flat.StripVertical();
    flat.DemoteTo2D(nullptr);
    char* wkt = nullptr;
    const std::array<const char*, 2> options{"FORMAT=WKT2_2019", nullptr};
    flat.exportToWkt(&wkt, options.data());
    const std::unique_ptr<char, decltype(&VSIFree)> owner(wkt, VSIFree);
    return Crs::fromWkt(wkt);
}

void throwWriteError(const std::filesystem::path& path) {
    throw Error(
        "{}: cannot be written. {} Check that the disk has room and the folder is writable.",
        toText(path.filename()), gdalComplaint());
}

GDALDatasetUniquePtr translated(GDALDataset& dataset, const std::string& arguments) {
    CPLStringList words(CSLTokenizeString(arguments.c_str()));
    const std::unique_ptr<GDALTranslateOptions, decltype(&GDALTranslateOptionsFree)> options(
        GDALTranslateOptionsNew(words.List(), nullptr), GDALTranslateOptionsFree);
    return GDALDatasetUniquePtr(
        GDALDataset::FromHandle(GDALTranslate("", &dataset, options.get(), nullptr)));
}

void finishWriting(GDALDatasetUniquePtr dataset, const std::filesystem::path& path) {
    CPLErrorReset();
    dataset.reset();
    if (CPLGetLastErrorType() >= CE_Failure) {
        throwWriteError(path);
    }
}

} // namespace thalweg
