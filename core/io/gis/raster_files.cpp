#include "gis/raster_files.h"

#include "base/error.h"
#include "base/text.h"
#include "gis/archives.h"
#include "gis/exr_image.h"
#include "gis/memory_folder.h"
#include "gis/raw_heightmap.h"

#include <regex>

namespace thalweg {
namespace {

constexpr auto rasterEndings = std::to_array<std::string_view>(
    {".tif", ".tiff", ".img", ".asc", ".hgt",  ".dem",  ".dt0",   ".dt1", ".dt2",    ".bil",
     ".flt", ".nc",   ".bag", ".grb", ".grb2", ".grib", ".grib2", ".jp2", ".xyz",    ".png",
     ".r16", ".r32",  ".raw", ".bt",  ".ter",  ".sdat", ".grd",   ".rst", "/hdr.adf"});

/// Publishers pack masks, counts, errors and previews beside a DEM.
bool isCompanion(const ArchiveMember& member) {
    static const std::regex words(
        "(^|[^a-z])(num|msk|stk|mask|bitmask|edm|flm|hem|wbm|acm|src|hs|hillshade|shade|shaded|"
        "browse|thumb|thumbnail|preview|ql|slope|aspect|matchtag|ortho|count)([^a-z]|$)");
    return std::regex_search(lowered(CPLGetBasename(member.name.c_str())), words);
}

/// Of a file that has several variables or tables, this is the one that is named like heights.
std::string heightSubdatasetOf(GDALDataset& container, const std::string& name) {
    static const std::regex heights("(^|[^a-z])(elevation|elev|z|heights?|hgt|dem|dtm|topo|"
                                    "topography|terrain|altitude|alt|orog|bed|band1)([^a-z]|$)");
    std::vector<std::string> variables;
    std::vector<std::string> candidates;
    // The netCDF driver lists its variables only when it is asked for all of them.
    const CSLConstList listing = container.GetMetadata("SUBDATASETS");
    while (const char* source = CSLFetchNameValue(
               listing, fmt::format("SUBDATASET_{}_NAME", variables.size() + 1).c_str())) {
        const std::string_view text = source;
        variables.emplace_back(text.substr(text.find_last_of(":/") + 1));
        const std::string variable = lowered(variables.back());
        if (variable == "elevation") {
            return source;
        }
        if (std::regex_search(variable, heights)) {
            candidates.emplace_back(source);
        }
    }
    if (candidates.size() != 1) {
        throw Error("{}: it holds several rasters, and their names do not say which is the ground: "
                    "{}. Save that one as a GeoTIFF.",
                    name, printable(joined(variables)));
    }
    return candidates.front();
}

bool isNamedHeights(const GDALRasterBand& band) {
    static const std::regex names("elevation|elev|height|dem|dtm|dsm|z");
    return std::regex_match(lowered(band.GetDescription()), names);
}

GDALDatasetUniquePtr openBands(const std::string& source, const std::string& name,
                               const char* what) {
    GDALDatasetUniquePtr raster = openRaster(source, name, what);
    if (raster->GetRasterCount() == 0) {
        raster = openRaster(heightSubdatasetOf(*raster, name), name, what);
    }
    if (raster->GetRasterCount() == 0) {
        throw Error("{}: cannot be read as {}. Export it again as a GeoTIFF.", name, what);
    }
    for (int band = 2; band <= raster->GetRasterCount(); ++band) {
        if (isNamedHeights(*raster->GetRasterBand(band)) &&
            !isNamedHeights(*raster->GetRasterBand(1))) {
            return openRaster(fmt::format("vrt://{}?bands={}", raster->GetDescription(), band),
                              name, what);
        }
    }
    // Overviews average red, green and blue apart, which ruins the heights that they pack.
    if (raster->GetRasterCount() >= 3 && raster->GetRasterBand(1)->GetOverviewCount() > 0) {
        const std::array<const char*, 2> options{"OVERVIEW_LEVEL=NONE", nullptr};
        return openRaster(raster->GetDescription(), name, what, options.data());
    }
    return raster;
}

bool hasHeader(const std::string& source) {
    VSIStatBufL status;
    return VSIStatL(CPLResetExtension(source.c_str(), "hdr"), &status) == 0;
}

RasterFile rasterAt(const std::string& source, const std::string& name, const char* what,
                    HeightEncoding encoding) {
    if (extensionOf(name) == "exr") {
        return {name, [=] {
                    return openExr(source, name);
                }};
    }
    if (isRawHeightmap(name) && !hasHeader(source)) {
        return {name,
                std::bind_front(&RawHeightmap::open, describeRawHeightmap(source, name, encoding))};
    }
    const auto copies = std::make_shared<MemoryFolder>();
    std::string readable = source;
    if (source.starts_with("/vsi") && extensionOf(name) == "nc") {
        // The netCDF library cannot read inside an archive.
        readable = copies->copy(source, "unpacked.nc");
    }
    return {name, [copies, readable, name, what] {
                return openBands(readable, name, what);
            }};
}

/// Keeps the tiles of one model. Beside rasters that have a place, the others are previews.
std::vector<RasterFile> tilesAmong(const std::vector<RasterFile>& rasters) {
    std::vector<RasterFile> placed;
    std::vector<GeoTransform> places;
    for (const RasterFile& raster : rasters) {
        if (const auto place = placeOf(*raster.open())) {
            if (const auto same = std::ranges::find(places, *place); same != places.end()) {
                throw Error("{} and {} cover the same ground. Unpack the archive, and name one.",
                            placed[same - places.begin()].name, raster.name);
            }
            placed.push_back(raster);
            places.push_back(*place);
        }
    }
    return placed.empty() ? rasters : placed;
}

} // namespace

std::vector<RasterFile> rastersIn(const std::filesystem::path& path, const char* what,
                                  HeightEncoding encoding) {
    requireExists(path);
    startGdal();
    if (!isArchive(path)) {
        return {rasterAt(gdalPath(path), toText(path), what, encoding)};
    }
    std::vector<ArchiveMember> members = membersOf(path, rasterEndings);
    if (!std::ranges::all_of(members, isCompanion)) {
        std::erase_if(members, isCompanion);
    }
    if (members.empty()) {
        throw Error("{}: the archive is damaged, or holds no raster of a usual kind. Unpack it and "
                    "name the file itself.",
                    toText(path));
    }
    std::vector<RasterFile> rasters(members.size());
    std::ranges::transform(members, rasters.begin(), [&](const ArchiveMember& member) {
        return rasterAt(member.source, toText(path) + '/' + printable(member.name), what, encoding);
    });
    return tilesAmong(rasters);
}

bool archiveHoldsRasters(const std::filesystem::path& archive) {
    return !membersOf(archive, rasterEndings).empty();
}

} // namespace thalweg
