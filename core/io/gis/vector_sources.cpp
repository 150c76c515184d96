#include "gis/vector_sources.h"

#include "base/error.h"
#include "base/text.h"
#include "gis/archives.h"
#include "gis/csv_table.h"
#include "gis/osm_xml.h"
#include "gis/unread_formats.h"

namespace thalweg {
namespace {

constexpr auto vectorEndings = std::to_array<std::string_view>(
    {".shp", ".gpkg", ".geojson", ".kml", ".gdb/", ".osm", ".pbf", ".dxf", ".fgb", "eromma.dbf",
     "erom_ma0001.dbf", "flowlinevaa.dbf"});

/// Beside rasters or other vectors, files with these endings are mostly descriptions of them.
constexpr auto lastResortEndings =
    std::to_array<std::string_view>({".csv", ".json", ".gml", ".gpx"});

std::vector<ArchiveMember> vectorsIn(const std::filesystem::path& archive) {
    std::vector<ArchiveMember> members = membersOf(archive, vectorEndings);
    return members.empty() ? membersOf(archive, lastResortEndings) : members;
}

bool hasSidecar(const std::string& source, const char* lower, const char* upper) {
    VSIStatBufL status;
    return VSIStatL(CPLResetExtension(source.c_str(), lower), &status) == 0 ||
           VSIStatL(CPLResetExtension(source.c_str(), upper), &status) == 0;
}

void requireShapefileParts(const std::string& source) {
    for (const auto& [lower, upper] : {std::pair("shx", "SHX"), std::pair("dbf", "DBF")}) {
        if (extensionOf(source) == "shp" && !hasSidecar(source, lower, upper)) {
            throw Error("{}: its .{} file is missing. A shapefile is several files; keep the .shp, "
                        ".shx, .dbf and .prj together.",
                        printable(CPLGetFilename(source.c_str())), lower);
        }
    }
}

GDALDatasetUniquePtr openVectors(const ArchiveMember& member, const std::string& codePage,
                                 const MemoryFolder& copies) {
    // GDAL's drivers go by a file's extension, which a gzip file's own name hides.
    const bool isPackedCsv =
        extensionOf(member.name) == "csv" && extensionOf(member.source) == "gz";
    const std::string source =
        isPackedCsv ? copies.copy(member.source, member.name) : member.source;
    requireShapefileParts(source);
    if (extensionOf(source) == "csv") {
        return openCsv(source, copies);
    }
    CPLStringList options;
    if (!codePage.empty() && !hasSidecar(source, "cpg", "CPG")) {
        // With "@", the drivers that have no such option let it pass.
        options.SetNameValue("@ENCODING", codePage.c_str());
    }
    return GDALDatasetUniquePtr(GDALDataset::Open(inPlanetOrder(source, copies).c_str(),
                                                  GDAL_OF_VECTOR | GDAL_OF_VERBOSE_ERROR, nullptr,
                                                  options.List()));
}

} // namespace

VectorSources::VectorSources(const std::filesystem::path& path, const std::string& codePage) {
    requireExists(path);
    startGdal();
    const std::vector<ArchiveMember> members =
        isArchive(path) ? vectorsIn(path) : std::vector<ArchiveMember>{{"", gdalPath(path)}};
    if (members.empty()) {
        throw Error(
            "{}: the archive is damaged, or holds no shapefile, GeoPackage, GeoJSON, KML or "
            "geodatabase. Unpack it and name the file itself.",
            toText(path));
    }
    for (const ArchiveMember& member : members) {
        CPLErrorReset();
        datasets.push_back(openVectors(member, codePage, copies.emplace_back()));
        if (!datasets.back()) {
            refuseUnreadFormat(member.source, toText(path));
        }
        if (!datasets.back() && CPLGetLastErrorNo() == CPLE_OpenFailed &&
            GDALIdentifyDriverEx(member.source.c_str(), GDAL_OF_VECTOR, nullptr, nullptr) ==
                nullptr) {
            throw Error("{}: cannot be read as GIS data. It is empty, or in no format that Thalweg "
                        "reads. Export it again, for example as a GeoPackage.",
                        toText(path));
        }
        if (!datasets.back() || CPLGetLastErrorType() >= CE_Failure) {
            throw Error("{}: cannot be read as GIS data. {} It may be cut short or damaged; export "
                        "it again, for example as a GeoPackage.",
                        toText(path), gdalComplaint());
        }
    }
}

bool archiveHoldsVectors(const std::filesystem::path& archive) {
    return !membersOf(archive, vectorEndings).empty();
}

} // namespace thalweg
