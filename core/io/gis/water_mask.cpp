#include "gis/water_mask.h"

#include "base/error.h"
#include "base/text.h"
#include "gis/raster_files.h"

#include <gdal_alg.h>
#include <ogrsf_frmts.h>

#include "base/number_words.h"

#include <set>

namespace thalweg {
namespace {

constexpr double mostPixels = 1e9;
/// With more values than this it is a picture or a DEM.
constexpr std::size_t mostValues = 8;

GDALDatasetUniquePtr thresholded(GDALDataset& source, const std::string& name) {
    const int columns = source.GetRasterXSize();
    const int rows = source.GetRasterYSize();
    if (1.0 * columns * rows > mostPixels) {
        throw Error("{}: a water mask may have {} pixels. Crop it, or give it with --dem if it "
                    "is terrain.",
                    name, inWords(mostPixels));
    }
    GDALDatasetUniquePtr mask(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
        "", columns, rows, 1, GDT_Byte, nullptr));
    GDALRasterBand& band = *source.GetRasterBand(1);
    int hasNoData = 0;
    const auto noData = static_cast<float>(band.GetNoDataValue(&hasNoData));
    std::vector<float> line(columns);
    std::set<float> values;
    bool hasLand = false;
    for (int row = 0; row < rows; ++row) {
        if (band.RasterIO(GF_Read, 0, row, columns, 1, line.data(), columns, 1, GDT_Float32, 0, 0,
                          nullptr) != CE_None) {
            throw Error("{}: it is cut short or damaged. {} Copy or export it again.", name,
                        gdalComplaint());
        }
        for (float& value : line) {
            const bool isWater = value > 0 && (hasNoData == 0 || value != noData);
            if (isWater && values.insert(value).second && values.size() > mostValues) {
                throw Error("{}: it has too many different values to be a water mask, which is 0 "
                            "on land. If it is terrain, give it with --dem.",
                            name);
            }
            value = isWater ? 1 : 0;
            hasLand = hasLand || !isWater;
        }
        if (!mask ||
            mask->GetRasterBand(1)->RasterIO(GF_Write, 0, row, columns, 1, line.data(), columns, 1,
                                             GDT_Float32, 0, 0, nullptr) != CE_None) {
            throw std::bad_alloc();
        }
    }
    if (!hasLand) {
        throw Error("{}: all of this water mask is above 0, and so is water. Set its land to 0.",
                    name);
    }
    return mask;
}

/// Through the middle of each pixel's side, blurred a little, and without points on straight runs.
Ring smoothed(const OGRLinearRing& steps) {
    Ring middles;
    for (int index = 1; index < steps.getNumPoints(); ++index) {
        const Segment side{{steps.getX(index - 1), steps.getY(index - 1)},
                           {steps.getX(index), steps.getY(index)}};
        for (int pixel = 0; pixel < side.length(); ++pixel) {
            middles.push_back(side.start + unit(side.vector()) * (pixel + 0.5));
        }
    }
    Ring blurred(middles.size());
    for (int index = 0; index < std::ssize(middles); ++index) {
        blurred[index] =
            (around(middles, index - 1) + middles[index] * 2 + around(middles, index + 1)) / 4;
    }
    Ring ring;
    for (int index = 0; index < std::ssize(blurred); ++index) {
        if (turnAt(blurred, index) != 0) {
            ring.push_back(blurred[index]);
        }
    }
    return ring;
}

} // namespace

WaterMask readWaterMask(const std::filesystem::path& path) {
    const std::string name = toText(path);
    const std::vector<RasterFile> rasters = rastersIn(path, "a water mask");
    if (rasters.size() > 1) {
        throw Error("{}: it holds {} rasters, and a water mask is one. If they are terrain, give "
                    "it with --dem.",
                    name, rasters.size());
    }
    const GDALDatasetUniquePtr source = rasters.front().open();
    const std::optional<GeoTransform> toMap = placeOf(*source);
    if (!toMap) {
        throw Error("{}: this water mask has no size or place. Save it as a GeoTIFF, or with a "
                    "world file. If it is terrain, give it with --dem.",
                    name);
    }
    const GDALDatasetUniquePtr mask = thresholded(*source, name);
    const GDALDatasetUniquePtr outlines(GetGDALDriverManager()->GetDriverByName("Memory")->Create(
        "", 0, 0, 0, GDT_Unknown, nullptr));
    OGRLayer* layer = outlines->CreateLayer("water", nullptr, wkbPolygon);
    // A stream one pixel wide goes from corner to corner.
    CPLStringList options(CSLTokenizeString("8CONNECTED=8"));
    GDALPolygonize(mask->GetRasterBand(1), mask->GetRasterBand(1), layer, -1, options.List(),
                   nullptr, nullptr);
    WaterMask water{crsOf(source->GetSpatialRef())};
    for (const auto& feature : *layer) {
        Polygon& polygon = water.polygons.emplace_back();
        for (const OGRLinearRing* steps : *feature->GetGeometryRef()->toPolygon()) {
            for (Point& point : polygon.emplace_back(smoothed(*steps))) {
                point = applied(*toMap, point);
            }
        }
    }
    if (water.polygons.empty()) {
        throw Error("{}: this water mask has no water. Water must be above 0, and land 0.", name);
    }
    return water;
}

} // namespace thalweg
