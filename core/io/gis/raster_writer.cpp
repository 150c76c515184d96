#include "gis/raster_writer.h"

#include "base/error.h"
#include "base/text.h"
#include "gis/gdal_support.h"

namespace thalweg {

namespace {

bool hasOurTiles(GDALDataset& dataset) {
    std::array<int, 2> sides{};
    dataset.GetRasterBand(1)->GetBlockSize(sides.data(), &sides[1]);
    return dataset.GetRasterBand(1)->GetRasterDataType() == GDT_Float32 &&
           std::ranges::count(sides, GeoTiffWriter::tileSize) == 2;
}

} // namespace

struct GeoTiffWriter::State {
    std::filesystem::path path;
    GDALDatasetUniquePtr dataset;
};

GeoTiffWriter::GeoTiffWriter(const std::filesystem::path& path, const Layout& layout)
    : state_(std::make_unique<State>(State{path})) {
    startGdal();
    CPLStringList options;
    for (const char* option : {"TILED=YES", "COMPRESS=DEFLATE", "ZLEVEL=1", "SPARSE_OK=TRUE",
                               "INTERLEAVE=BAND", "BIGTIFF=IF_SAFER"}) {
        options.AddString(option);
    }
    options.SetNameValue("BLOCKXSIZE", std::to_string(tileSize).c_str());
    options.SetNameValue("BLOCKYSIZE", std::to_string(tileSize).c_str());
    const Window& window = layout.window;
    state_->dataset.reset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
        gdalPath(path).c_str(), window.columns, window.rows, static_cast<int>(layout.bands.size()),
        GDT_Float32, options.List()));
    if (!state_->dataset) {
        throwWriteError(path);
    }
    GeoTransform transform = geoTransformOf(window);
    state_->dataset->SetGeoTransform(transform.data());
    if (!layout.crs.isNone()) {
        const OGRSpatialReference reference = referenceOf(layout.crs);
        state_->dataset->SetSpatialRef(&reference);
    }
    for (int index = 0; index < std::ssize(layout.bands); ++index) {
        GDALRasterBand* band = state_->dataset->GetRasterBand(index + 1);
        band->SetDescription(layout.bands[index].c_str());
        band->SetUnitType(layout.unit.c_str());
        if (layout.hasNoData) {
            band->SetNoDataValue(noData);
        }
    }
}

GeoTiffWriter::~GeoTiffWriter() = default;

void GeoTiffWriter::write(int band, GridIndex tile, Raster pixels) {
    std::ranges::replace_if(pixels.values, [](float value) { return std::isnan(value); }, noData);
    if (state_->dataset->GetRasterBand(band + 1)->WriteBlock(static_cast<int>(tile.column),
                                                             static_cast<int>(tile.row),
                                                             pixels.values.data()) != CE_None) {
        throwWriteError(state_->path);
    }
}

void GeoTiffWriter::finish() {
    finishWriting(std::move(state_->dataset), state_->path);
}

void writeGeoTiff(const std::filesystem::path& path, const GeoTiffWriter::Layout& layout,
                  const Raster& pixels) {
    GeoTiffWriter writer(path, layout);
    const PixelRect whole{0, 0, pixels.columns, pixels.rows};
    for (const GridIndex index : whole.tiles(GeoTiffWriter::tileSize)) {
        Raster tile(GeoTiffWriter::tileSize, GeoTiffWriter::tileSize);
        copyOverlap(pixels, whole, tile, tileRect(index, GeoTiffWriter::tileSize));
        writer.write(0, index, std::move(tile));
    }
    writer.finish();
}

void addGeoTiffTiles(const std::filesystem::path& from, const std::filesystem::path& to) {
    startGdal();
    constexpr int side = GeoTiffWriter::tileSize;
    constexpr std::array<const char*, 2> drivers{"GTiff", nullptr};
    const GDALDatasetUniquePtr part(
        GDALDataset::Open(gdalPath(from).c_str(), GDAL_OF_RASTER, drivers.data()));
    GDALDatasetUniquePtr whole(
        GDALDataset::Open(gdalPath(to).c_str(), GDAL_OF_RASTER | GDAL_OF_UPDATE, drivers.data()));
    if (!part || !whole || !hasOurTiles(*part) || !hasOurTiles(*whole) ||
        part->GetRasterCount() != whole->GetRasterCount()) {
        throw Error(
            "{}: several shards have this file, and it cannot be joined. Bake it in one piece.",
            toText(from));
    }
    const PixelRect all{0, 0, whole->GetRasterXSize(), whole->GetRasterYSize()};
    std::vector<float> pixels(side * side);
    for (const GridIndex tile : all.tiles(side)) {
        const auto column = static_cast<int>(tile.column);
        const auto row = static_cast<int>(tile.row);
        const std::string offset = fmt::format("BLOCK_OFFSET_{}_{}", column, row);
        for (GDALRasterBand* band : part->GetBands()) {
            if (band->GetMetadataItem(offset.c_str(), "TIFF") != nullptr &&
                (band->ReadBlock(column, row, pixels.data()) != CE_None ||
                 whole->GetRasterBand(band->GetBand())->WriteBlock(column, row, pixels.data()) !=
                     CE_None)) {
                throwWriteError(to);
            }
        }
    }
    finishWriting(std::move(whole), to);
}

} // namespace thalweg
