#include "gis/csv_table.h"

#include "base/text.h"

namespace thalweg {
namespace {

constexpr const char* xNames = "x,lon,longitude,easting";
constexpr const char* yNames = "y,lat,latitude,northing";
constexpr const char* shapeNames = "wkt,geometry,geom,the_geom,wkt_geom,shape";
constexpr int mostTitleLines = 30;

bool isHeader(const char* line) {
    const CPLStringList fields(CSLTokenizeString2(
        line, ",;\t", CSLT_HONOURSTRINGS | CSLT_STRIPLEADSPACES | CSLT_STRIPENDSPACES));
    const auto hasAny = [&](const char* names) {
        return std::ranges::any_of(splitAtCommas(names), [&](const std::string& name) {
            return fields.FindString(name.c_str()) >= 0;
        });
    };
    return hasAny(shapeNames) || (hasAny(xNames) && hasAny(yNames));
}

/// It is 0 if no line is a header, so that the file is then read as it is.
std::size_t bytesBeforeHeader(const std::string& source) {
    const std::unique_ptr<VSILFILE, decltype(&VSIFCloseL)> file(VSIFOpenL(source.c_str(), "rb"),
                                                                VSIFCloseL);
    for (int count = 0; file && count < mostTitleLines; ++count) {
        const std::size_t offset = VSIFTellL(file.get());
        const char* line = CPLReadLineL(file.get());
        if (line != nullptr && isHeader(line)) {
            return offset;
        }
    }
    return 0;
}

} // namespace

GDALDatasetUniquePtr openCsv(const std::string& source, const MemoryFolder& copies) {
    std::string table = source;
    if (const std::size_t offset = bytesBeforeHeader(source); offset > 0) {
        table = copies.copy(source, CPLGetFilename(source.c_str()), offset);
        for (const char* extension : {"prj", "csvt"}) {
            const std::string sidecar = CPLResetExtension(source.c_str(), extension);
            copies.copy(sidecar, CPLGetFilename(sidecar.c_str()));
        }
        CPLErrorReset();
    }
    CPLStringList options;
    options.SetNameValue("X_POSSIBLE_NAMES", xNames)
        .SetNameValue("Y_POSSIBLE_NAMES", yNames)
        .SetNameValue("GEOM_POSSIBLE_NAMES", shapeNames)
        .SetNameValue("KEEP_GEOM_COLUMNS", "NO");
    return GDALDatasetUniquePtr(GDALDataset::Open(
        table.c_str(), GDAL_OF_VECTOR | GDAL_OF_VERBOSE_ERROR, nullptr, options.List()));
}

} // namespace thalweg
