#include "gis/raw_heightmap.h"

#include "base/error.h"
#include "gis/height_values.h"

namespace thalweg {
namespace {

/// A reading that is less usual must be this much smoother, to be preferred.
constexpr double clearlySmoother = 0.5;
/// Bytes that are read in the wrong way are about this rough, or rougher.
constexpr double roughnessOfNoise = 0.8;

/// The types of number that a file may hold, the most usual first.
std::vector<GDALDataType> rawTypesOf(const std::string& name) {
    const std::string extension = extensionOf(name);
    if (extension == "raw") {
        return {GDT_UInt16, GDT_Int16, GDT_Float32, GDT_Byte};
    }
    if (extension == "r16") {
        return {GDT_UInt16, GDT_Int16};
    }
    if (extension == "r32" || extension == "f32") {
        return {GDT_Float32};
    }
    return extension == "r8" ? std::vector{GDT_Byte} : std::vector<GDALDataType>();
}

std::vector<std::endian> byteOrdersOf(HeightEncoding encoding) {
    if (encoding == HeightEncoding::Automatic) {
        return {std::endian::little, std::endian::big};
    }
    return {encoding == HeightEncoding::BigEndian ? std::endian::big : std::endian::little};
}

/// A VRT could describe the file too, but from GDAL 3.12 only a VRT that lies beside it may.
class RawBand : public GDALRasterBand {
public:
    explicit RawBand(const RawHeightmap& map)
        : file_(VSIFOpenL(map.source.c_str(), "rb"), VSIFCloseL), byteOrder_(map.byteOrder) {
        eDataType = map.type;
        nBlockXSize = map.side;
        nBlockYSize = 1;
    }

protected:
    CPLErr IReadBlock(int /*column*/, int row, void* pixels) override {
        const int size = GDALGetDataTypeSizeBytes(eDataType);
        const std::size_t bytes = static_cast<std::size_t>(size) * nBlockXSize;
        if (!file_ || VSIFSeekL(file_.get(), row * bytes, SEEK_SET) != 0 ||
            VSIFReadL(pixels, bytes, 1, file_.get()) != 1) {
            CPLError(CE_Failure, CPLE_FileIO, "Its row %d cannot be read", row + 1);
            return CE_Failure;
        }
        if (byteOrder_ != std::endian::native) {
            GDALSwapWords(pixels, size, nBlockXSize, size);
        }
        return CE_None;
    }

private:
    std::unique_ptr<VSILFILE, int (*)(VSILFILE*)> file_;
    std::endian byteOrder_;
};

class RawSquare : public GDALDataset {
public:
    explicit RawSquare(const RawHeightmap& map) : byteOrder(map.byteOrder) {
        nRasterXSize = map.side;
        nRasterYSize = map.side;
        SetBand(1, new RawBand(map));
    }

    const std::endian byteOrder;
};

/// Other bytes, when read as floats, give numbers that are far too large or too small for heights.
bool couldBeFloatHeights(const Transects& transects) {
    const std::vector<float> values = valuesIn(transects);
    const auto wild = std::ranges::count_if(values, [](float value) {
        const float size = std::abs(value);
        return (size > 0 && size < 1e-12F) || (size > 1e6F && size < 1e30F);
    });
    return wild * 20 < std::ssize(values);
}

double roughnessOfReading(const RawHeightmap& map, const std::string& name) {
    const Transects transects = transectsOf(*map.open(), Packing::Band, name);
    return map.type != GDT_Float32 || couldBeFloatHeights(transects) ? roughnessOf(transects)
                                                                     : infinity;
}

/// Read as a square, a wider image has each of its rows folded into several, so that a row is less
/// like the next than like the one after.
bool isFolded(const RawHeightmap& map, const std::string& name) {
    constexpr int samples = 16;
    const GDALDatasetUniquePtr reading = map.open();
    const int side = reading->GetRasterXSize();
    std::array<double, 3> gaps{};
    for (int sample = 0; sample < samples && side > samples; ++sample) {
        const Raster rows =
            readerOf(*reading, Packing::Band, name)({0, sample * (side - 3) / samples, side, 3});
        for (const auto [row, column] : PixelRect{0, 1, side, 2}.tiles(1)) {
            gaps[row] += std::fmax(std::abs(rows.at(column, row) - rows.at(column, 0)), 0);
        }
    }
    return gaps[1] > 2 * gaps[2];
}

} // namespace

bool isRawHeightmap(const std::string& name) {
    return !rawTypesOf(name).empty();
}

GDALDatasetUniquePtr RawHeightmap::open() const {
    startGdal();
    return GDALDatasetUniquePtr(new RawSquare(*this));
}

std::optional<std::endian> rawByteOrderOf(const GDALDataset& dataset) {
    const auto* square = dynamic_cast<const RawSquare*>(&dataset);
    return square != nullptr ? std::optional(square->byteOrder) : std::nullopt;
}

RawHeightmap describeRawHeightmap(const std::string& source, const std::string& name,
                                  HeightEncoding encoding) {
    VSIStatBufL status{};
    const std::int64_t bytes = VSIStatL(source.c_str(), &status) == 0 ? status.st_size : 0;
    std::optional<RawHeightmap> smoothest;
    double leastRoughness = infinity;
    for (const GDALDataType type : rawTypesOf(name)) {
        const int size = GDALGetDataTypeSizeBytes(type);
        const std::int64_t side = std::llround(std::sqrt(static_cast<double>(bytes) / size));
        if (side == 0 || side * side * size != bytes) {
            continue;
        }
        for (const std::endian byteOrder : byteOrdersOf(encoding)) {
            const RawHeightmap map{source, static_cast<int>(side), type, byteOrder};
            if (const double roughness = roughnessOfReading(map, name);
                roughness < clearlySmoother * leastRoughness) {
                smoothest = map;
                leastRoughness = roughness;
            }
        }
    }
    if (!smoothest || isFolded(*smoothest, name)) {
        throw Error("{}: it is not a square of 8-bit, 16-bit or floating-point heights. Export it "
                    "as a 16-bit PNG.",
                    name);
    }
    if (encoding == HeightEncoding::Automatic && leastRoughness > roughnessOfNoise) {
        throw Error(
            "{}: read as a square heightmap, it looks like noise in either byte order. Export it "
            "as a 16-bit PNG, or give --dem-encoding plain or big-endian to read it anyway.",
            name);
    }
    return *smoothest;
}

} // namespace thalweg
