#include "gis/dem_rewriting.h"

#include "base/text.h"
#include "gis/exr_writer.h"
#include "gis/height_units.h"
#include "gis/mosaic.h"
#include "gis/raw_heightmap.h"

#include <fstream>
#include <set>

namespace thalweg {
namespace {

std::array<double, 2> valueRangeOf(GDALDataset& image, Packing packing) {
    const GDALDataType type = image.GetRasterBand(1)->GetRasterDataType();
    const std::optional<double> full = scaleOf(packing) ? 0xffffff : fullScaleOf(image);
    if (!full) {
        return {-infinity, infinity};
    }
    const double least = GDALDataTypeIsSigned(type) != 0 ? -(*full + 1) / 2 : 0;
    return {least, least + *full};
}

/// A tile's pixels in memory, in their own type.
class EditedTile {
public:
    explicit EditedTile(const DemTile& tile) : tile_(tile), source_(tile.open()) {
        const bool hasPalette =
            source_->GetRasterBand(1)->GetColorTable() != nullptr && isColoured(*source_);
        image_ = translated(*source_, hasPalette ? "-of MEM -expand rgb" : "-of MEM");
        if (!image_) {
            throwWriteError(tile.name());
        }
        range_ = valueRangeOf(*image_, tile.packing());
    }

    double stepMetres() const { return std::isinf(range_[1]) ? 0 : std::abs(tile_.scale().factor); }

    /// Adds the metres of one row. Returns whether any value had to be clipped.
    bool add(int row, std::span<const float> metres) {
        if (std::ranges::all_of(metres, [](float each) { return each == 0; })) {
            return false;
        }
        const auto columns = static_cast<int>(metres.size());
        const Raster values =
            readerOf(*source_, tile_.packing(), tile_.name())({0, row, columns, 1});
        std::vector bands(image_->GetRasterCount() >= 3 ? 3 : 1, std::vector<double>(columns));
        transfer(GF_Read, row, bands);
        bool isClipped = false;
        for (int column = 0; column < columns; ++column) {
            const double wanted = values.values[column] + metres[column] / tile_.scale().factor;
            if (metres[column] != 0 && !std::isnan(wanted)) {
                const double value = stepMetres() > 0 ? std::round(wanted) : wanted;
                isClipped = isClipped || value < range_[0] || value > range_[1];
                store(std::clamp(value, range_[0], range_[1]), column, bands);
            }
        }
        transfer(GF_Write, row, bands);
        return isClipped;
    }

    std::string extension() const {
        const std::string own = extensionOf(tile_.name());
        const bool keepsFormat =
            isBare() || own == "exr" || own == "tiff" ||
            ((own == "png" || own == "jpg" || own == "jpeg") && !tile_.place());
        return !keepsFormat ? "tif" : own.starts_with("jp") ? "png" : own;
    }

    void write(const std::filesystem::path& path) const {
        if (isBare() || extension() == "exr") {
            std::ofstream file(path, std::ios::binary);
            if (!(file << (isBare() ? bareBytes() : exrBytes()) << std::flush)) {
                throwWriteError(path);
            }
            return;
        }
        const bool isPng = extension() == "png";
        CPLStringList options;
        if (!isPng && source_->GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE") != nullptr) {
            options.AddString("COMPRESS=DEFLATE");
        }
        // GDAL would put what the format cannot hold into a second file.
        const CPLConfigOptionSetter noSidecar("GDAL_PAM_ENABLED", "NO", false);
        GDALDatasetUniquePtr file(GetGDALDriverManager()
                                      ->GetDriverByName(isPng ? "PNG" : "GTiff")
                                      ->CreateCopy(gdalPath(path).c_str(), image_.get(), FALSE,
                                                   options.List(), nullptr, nullptr));
        if (!file) {
            throwWriteError(path);
        }
        finishWriting(std::move(file), path);
    }

private:
    using Bands = std::vector<std::vector<double>>;

    void transfer(GDALRWFlag direction, int row, Bands& bands) const {
        for (int band = 0; band < std::ssize(bands); ++band) {
            const auto columns = static_cast<int>(bands[band].size());
            if (image_->GetRasterBand(band + 1)->RasterIO(direction, 0, row, columns, 1,
                                                          bands[band].data(), columns, 1,
                                                          GDT_Float64, 0, 0, nullptr) != CE_None) {
                throwWriteError(tile_.name());
            }
        }
    }

    void store(double value, int column, Bands& bands) const {
        constexpr double greyNoise = 2;
        const double before = bands[0][column];
        if (tile_.packing() == Packing::SwappedBytes) {
            const auto bits = static_cast<std::uint16_t>(static_cast<int>(value));
            const auto swapped = static_cast<std::uint16_t>(bits << 8 | bits >> 8);
            value = range_[0] < 0 ? static_cast<std::int16_t>(swapped) : swapped;
        }
        for (int band = 0; band < std::ssize(bands); ++band) {
            if (scaleOf(tile_.packing())) {
                bands[band][column] = static_cast<int>(value) >> (16 - 8 * band) & 255;
            } else if (std::abs(bands[band][column] - before) <=
                       (tile_.packing() == Packing::Grey ? greyNoise : 0)) {
                bands[band][column] = value;
            }
        }
    }

    /// It is a square of numbers with no header.
    bool isBare() const { return rawByteOrderOf(*source_).has_value(); }

    void readAll(void* target, GDALDataType type) const {
        const int columns = image_->GetRasterXSize();
        const int rows = image_->GetRasterYSize();
        if (image_->GetRasterBand(1)->RasterIO(GF_Read, 0, 0, columns, rows, target, columns, rows,
                                               type, 0, 0, nullptr) != CE_None) {
            throwWriteError(tile_.name());
        }
    }

    std::string bareBytes() const {
        const GDALDataType type = image_->GetRasterBand(1)->GetRasterDataType();
        const int size = GDALGetDataTypeSizeBytes(type);
        const std::size_t count =
            static_cast<std::size_t>(image_->GetRasterXSize()) * image_->GetRasterYSize();
        std::string bytes(count * size, '\0');
        readAll(bytes.data(), type);
        if (rawByteOrderOf(*source_) != std::endian::native) {
            GDALSwapWordsEx(bytes.data(), size, count, size);
        }
        return bytes;
    }

    std::string exrBytes() const {
        Raster values(image_->GetRasterXSize(), image_->GetRasterYSize());
        readAll(values.values.data(), GDT_Float32);
        return encodeExr({&values, 1}, 32);
    }

    const DemTile& tile_;
    GDALDatasetUniquePtr source_;
    GDALDatasetUniquePtr image_;
    std::array<double, 2> range_{};
};

/// Tiles keep their names, which say where they lie, unless two have the same.
std::vector<std::string> stemsFor(const std::vector<DemTile>& tiles) {
    std::vector<std::string> stems;
    for (const DemTile& tile : tiles) {
        const std::string stem = "heightmap/" + printable(toText(toPath(tile.name()).stem()));
        stems.push_back(
            std::ranges::count(stems, stem) > 0 ? fmt::format("{}.{}", stem, stems.size()) : stem);
    }
    return tiles.size() == 1 ? std::vector<std::string>{"heightmap"} : stems;
}

} // namespace

std::optional<DemLattice> latticeOf(const DemSettings& settings, const Crs& crs) {
    if (settings.isMesh()) {
        return std::nullopt;
    }
    const Mosaic mosaic(settings);
    const GeoTransform& place = mosaic.toMap();
    const Crs& own = mosaic.info().crs;
    bool isOneLattice = (own.isNone() || crs.isNone() || own.isSame(crs)) && place[1] > 0 &&
                        place[2] == 0 && place[4] == 0 &&
                        std::abs(place[1] + place[5]) < 1e-7 * place[1];
    for (std::size_t tile = 0; tile < mosaic.tiles().size(); ++tile) {
        const Box& rect = mosaic.rectOf(tile);
        isOneLattice = isOneLattice && rect.size() == mosaic.tiles()[tile].pixels().size() &&
                       rect.low == Point{std::round(rect.low.x), std::round(rect.low.y)};
    }
    if (!isOneLattice) {
        return std::nullopt;
    }
    const Point size = mosaic.pixels().size();
    DemLattice lattice{{applied(place, mosaic.pixels().low), place[1], static_cast<int>(size.x),
                        static_cast<int>(size.y)},
                       settings.size > 0};
    const DemTile& first = mosaic.tiles().front();
    const auto [least, greatest] = valueRangeOf(*first.open(), first.packing());
    if (settings.heightRange > 0 && !scaleOf(first.packing()) && !std::isinf(greatest)) {
        lattice.range = {first.scale()(least), first.scale()(greatest)};
    }
    return lattice;
}

RewrittenDem rewriteDem(const DemSettings& settings, const Raster& change,
                        const std::function<std::filesystem::path(const std::string&)>& pathOf) {
    const Mosaic mosaic(settings);
    const std::vector<std::string> stems = stemsFor(mosaic.tiles());
    RewrittenDem rewritten;
    for (std::size_t number = 0; number < stems.size(); ++number) {
        EditedTile tile(mosaic.tiles()[number]);
        const Point corner = mosaic.rectOf(number).low - mosaic.pixels().low;
        const Point size = mosaic.rectOf(number).size();
        for (int row = 0; row < static_cast<int>(size.y); ++row) {
            const float* first =
                &change.at(static_cast<int>(corner.x), static_cast<int>(corner.y) + row);
            rewritten.isClipped =
                tile.add(row, {first, static_cast<std::size_t>(size.x)}) || rewritten.isClipped;
        }
        rewritten.stepMetres = tile.stepMetres();
        tile.write(pathOf(rewritten.files.emplace_back(stems[number] + '.' + tile.extension())));
    }
    return rewritten;
}

} // namespace thalweg
