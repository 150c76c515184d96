#include "gis/dem_tile.h"

#include "base/error.h"
#include "base/height_at.h"
#include "gis/height_units.h"

namespace thalweg {
namespace {

/// This leaves room for heights in a mistaken unit, so that they can be reported.
constexpr double highestReadableMetres = 70000;
constexpr std::size_t mostSurveyedTiles = 9;

Packing commonPacking(const std::vector<RasterFile>& files, HeightEncoding encoding) {
    Packing common = Packing::Band;
    const RasterFile* unexplained = nullptr;
    for (const RasterFile& file : files) {
        const std::optional<Packing> packing = packingOf(*file.open(), encoding, file.name);
        unexplained = packing ? unexplained : &file;
        // A flat tile looks plain, however its fellows are packed.
        common = std::max(common, packing.value_or(Packing::Band));
    }
    if (unexplained != nullptr && !scaleOf(common)) {
        throw Error("{}: it has colours, which do not seem to pack heights. If it is a picture of "
                    "the terrain, give the DEM that it was made from. Otherwise give "
                    "--dem-encoding terrain-rgb, terrarium or plain.",
                    unexplained->name);
    }
    return common;
}

} // namespace

DemSurvey surveyDem(const std::vector<RasterFile>& files, HeightEncoding encoding) {
    std::vector<RasterFile> few;
    const std::size_t count = std::min(files.size(), mostSurveyedTiles);
    few.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        few.push_back(files[index * files.size() / count]);
    }
    DemSurvey survey{.packing = commonPacking(few, encoding)};
    for (const RasterFile& file : few) {
        std::ranges::move(transectsOf(*file.open(), survey.packing, file.name),
                          std::back_inserter(survey.transects));
    }
    std::vector<float> values = valuesIn(survey.transects);
    std::erase_if(values, [](float value) { return std::abs(value) >= 999 && value < 0; });
    // Filters and erosion overshoot a little.
    constexpr float greatestFraction = 2;
    survey.isNormalised = !fullScaleOf(*few.front().open()) && !values.empty() &&
                          std::max(-values.front(), values.back()) <= greatestFraction;
    survey.isMostlyPositive = quantileOf(values, 0.5) > 0;
    survey.reliefUnits = quantileOf(values, 0.95) - quantileOf(values, 0.05);
    return survey;
}

DemTile::DemTile(RasterFile file, const DemSettings& settings,
                 std::shared_ptr<const DemSurvey> survey)
    : file_(std::move(file)), survey_(std::move(survey)) {
    const GDALDatasetUniquePtr dem = file_.open();
    crs_ = crsOf(dem->GetSpatialRef());
    place_ = placeOf(*dem);
    pixels_ = pixelsOf(*dem);
    const std::optional<HeightScale> packed = scaleOf(survey_->packing);
    heightUnit_ = settings.heightUnit > 0 ? settings.heightUnit : packed ? 1 : heightUnitOf(*dem);
    const double upwards = declaresDepths(*dem) && survey_->isMostlyPositive ? -1 : 1;
    GDALRasterBand& band = *dem->GetRasterBand(1);
    const HeightScale own = packed.value_or(HeightScale{band.GetScale(), band.GetOffset()});
    scale_ = {upwards * own.factor * heightUnit_, upwards * own.offset * heightUnit_};

    const std::optional<double> fullScale = fullScaleOf(*dem);
    if (settings.heightRange > 0 && !packed && (fullScale || survey_->isNormalised)) {
        scale_.factor = settings.heightRange / fullScale.value_or(1);
        // Any value of a heightmap may be a height, and its black is often a sea bed.
        fill_ = FillValues{fullScale ? std::vector<float>() : std::vector<float>{-999, -9999}};
    }
}

FillValues DemTile::findFill() const {
    const Transects transects = transectsOf(*dataset_, survey_->packing, name());
    const std::vector<float> values = valuesIn(transects);
    const double metres = std::abs(scale_.factor);
    if (values.empty() || values.front() == values.back()) {
        return marksOutside(survey_->transects, metres);
    }
    return fillValuesOf(transects, readerOf(*dataset_, survey_->packing, name()), metres);
}

Raster DemTile::readWithoutFill(const FillValues& fill, const Box& part, int columns,
                                int rows) const {
    // Fill that lies just outside the part is blurred into it, so a margin is read too.
    const Point step{part.size().x / columns, part.size().y / rows};
    const auto margin = static_cast<int>(std::ceil(fill.blurPixels / std::min(step.x, step.y)));
    const auto marginIn = [&](double room, double pixel) {
        return std::min(margin, static_cast<int>(room / pixel));
    };
    const int left = marginIn(part.low.x, step.x);
    const int top = marginIn(part.low.y, step.y);
    const int right = marginIn(pixels_.high.x - part.high.x, step.x);
    const int bottom = marginIn(pixels_.high.y - part.high.y, step.y);
    const Box wider{part.low - Point{left * step.x, top * step.y},
                    part.high + Point{right * step.x, bottom * step.y}};
    Raster values = readValues(*dataset_, survey_->packing, wider.intersection(pixels_),
                               left + columns + right, top + rows + bottom, name());
    fill.clear(values, margin);
    if (margin == 0) {
        return values;
    }
    Raster inner(columns, rows);
    for (int row = 0; row < rows; ++row) {
        std::copy_n(&values.at(left, top + row), columns, &inner.at(0, row));
    }
    return inner;
}

Raster DemTile::read(const Box& part, int columns, int rows) {
    if (!dataset_) {
        dataset_ = file_.open();
    }
    if (!fill_) {
        fill_ = findFill();
    }
    Raster heights = readWithoutFill(*fill_, part, columns, rows);
    for (float& value : heights.values) {
        const double height = scale_(value);
        const bool isGround = height > lowestGroundMetres && height < highestReadableMetres;
        value = isGround ? static_cast<float>(height) : noValue;
    }
    return heights;
}

} // namespace thalweg
