#include "gis/unread_formats.h"

#include "base/error.h"
#include "gis/gdal_support.h"

namespace thalweg {
namespace {

struct UnreadFormat {
    std::vector<std::string_view> extensions;
    const char* description;
    const char* cure;
};

const std::vector<UnreadFormat>& unreadFormats() {
    constexpr const char* saveVectors = "Save it from a GIS as a GeoPackage.";
    constexpr const char* saveFromMesh = "Export it as glTF, OBJ, PLY or STL.";
    constexpr const char* saveDrawing = "Export its lines as DXF.";
    constexpr const char* saveRaster = "Save it as a GeoTIFF or a 16-bit PNG.";
    static const std::vector<UnreadFormat> formats{
        {{"max", "ma", "mb", "hip", "c4d", "skp", "3dm", "umap"},
         "a 3D program's own scene",
         saveFromMesh},
        {{"svg", "svgz"}, "an SVG drawing", saveDrawing},
        {{"ai", "eps", "pdf", "cdr"}, "a page of artwork", saveDrawing},
        {{"dwg", "dgn"}, "a CAD program's own drawing", saveDrawing},
        {{"parquet", "geoparquet"}, "GeoParquet", saveVectors},
        {{"arrow", "arrows", "feather"}, "an Arrow table", saveVectors},
        {{"mdb", "accdb"}, "an Access database", saveVectors},
        {{"e00"}, "an ArcInfo interchange file", saveVectors},
        {{"mvt", "pmtiles"}, "a set of map tiles", saveVectors},
        {{"o5m"}, "OpenStreetMap's O5M", "Convert it to .osm.pbf."},
        {{"xlsx", "xls", "ods"}, "a spreadsheet", "Save it as CSV, with a column of WKT."},
        {{"qgz", "qgs", "qlr", "mxd", "aprx", "lyr", "lyrx"},
         "a GIS project or style",
         "Give the data files that it shows."},
        {{"las", "laz", "e57"}, "a point cloud", "Make a DEM of its ground points."},
        {{"ecw", "sid", "fits", "psd", "xcf", "dds", "ktx", "heic"},
         "an image in a special format",
         saveRaster},
        {{"7z", "rar", "bz2", "xz", "zst"},
         "an archive other than zip, gzip or tar",
         "Unpack it."}};
    return formats;
}

} // namespace

void refuseUnreadFormat(const std::string& source, const std::string& name) {
    for (const auto& [extensions, description, cure] : unreadFormats()) {
        if (std::ranges::count(extensions, extensionOf(source)) > 0) {
            throw Error("{}: it is {}, which Thalweg does not read. {}", name, description, cure);
        }
    }
}

} // namespace thalweg
