#include "gis/file_use.h"

#include "base/error.h"
#include "base/text.h"
#include "gis/archives.h"
#include "gis/height_values.h"
#include "gis/raster_files.h"
#include "gis/raw_heightmap.h"
#include "gis/vector_sources.h"
#include "mesh_files/mesh_file.h"

#include <ogrsf_frmts.h>

#include <set>

namespace thalweg {
namespace {

bool looksLikeMask(GDALDataset& image, const std::string& name) {
    constexpr std::ptrdiff_t mostValues = 4;
    std::vector<float> values = valuesIn(transectsOf(image, Packing::Band, name));
    return GDALDataTypeIsInteger(image.GetRasterBand(1)->GetRasterDataType()) != 0 &&
           std::unique(values.begin(), values.end()) - values.begin() <= mostValues;
}

FileUse guessRasterUse(const RasterFile& file) {
    const GDALDatasetUniquePtr image = file.open();
    const bool isPlaced = placeOf(*image).has_value();
    if (isPlaced && image->GetRasterCount() < 3 && looksLikeMask(*image, file.name)) {
        return FileUse::Rivers;
    }
    // Grey colours are a heightmap if they have no place, and a hillshade if they have.
    const std::optional<Packing> packing = packingOf(*image, HeightEncoding::Automatic, file.name);
    return !packing || (packing == Packing::Grey && isPlaced) ? FileUse::Picture : FileUse::Terrain;
}

bool namesWater(const std::filesystem::path& path) {
    const std::string name = lowered(toText(path.stem()));
    return std::ranges::any_of(
        std::array{"river", "water", "stream", "lake"},
        [&](const char* word) { return name.find(word) != std::string::npos; });
}

/// GeoPackage, JPEG 2000, netCDF and others can hold either rasters or vectors.
bool hasFeatureLayers(const std::string& source) {
    const GDALDatasetUniquePtr file(GDALDataset::Open(source.c_str(), GDAL_OF_VECTOR));
    for (int layer = 0; file && layer < file->GetLayerCount(); ++layer) {
        if (file->GetLayer(layer)->GetGeomType() != wkbNone) {
            return true;
        }
    }
    return false;
}

} // namespace

bool isRasterFile(const std::filesystem::path& path) {
    startGdal();
    const std::string source = gdalPath(path);
    if (isRawHeightmap(source) || extensionOf(source) == "exr") {
        return true;
    }
    if (isArchive(path)) {
        return !archiveHoldsVectors(path) && archiveHoldsRasters(path);
    }
    GDALDriverH raster = GDALIdentifyDriverEx(source.c_str(), GDAL_OF_RASTER, nullptr, nullptr);
    if (raster == nullptr ||
        GDALIdentifyDriverEx(source.c_str(), GDAL_OF_VECTOR, nullptr, nullptr) == nullptr) {
        return raster != nullptr;
    }
    return GDALGetMetadataItem(raster, GDAL_DCAP_VECTOR, nullptr) != nullptr &&
           !hasFeatureLayers(source) &&
           GDALDatasetUniquePtr(GDALDataset::Open(source.c_str(), GDAL_OF_RASTER));
}

FileUse guessUse(const std::filesystem::path& path) {
    if (isMeshFile(path)) {
        return namesWater(path) ? FileUse::Rivers : FileUse::Terrain;
    }
    if (!isRasterFile(path)) {
        return FileUse::Rivers;
    }
    try {
        return guessRasterUse(rastersIn(path, "a raster").front());
    } catch (const Error&) {
        // The import will say what is wrong with it.
        return FileUse::Terrain;
    }
}

std::filesystem::path mainFileOf(const std::filesystem::path& path) {
    static const std::set<std::string> parts{".shx", ".dbf", ".cpg", ".sbn", ".sbx", ".qix"};
    static const std::set<std::string> descriptions{".prj", ".qpj", ".qmd", ".xml", ".ovr", ".csvt",
                                                    ".tfw", ".pgw", ".jgw", ".wld", ".hdr"};
    const std::string extension = lowered(toText(path.extension()));
    if (lowered(toText(path.parent_path().extension())) == ".gdb") {
        return path.parent_path();
    }
    if (parts.contains(extension)) {
        const bool isUpper = extension != toText(path.extension());
        return std::filesystem::path(path).replace_extension(isUpper ? ".SHP" : ".shp");
    }
    return descriptions.contains(extension) ? std::filesystem::path() : path;
}

} // namespace thalweg
