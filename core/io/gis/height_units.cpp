#include "gis/height_units.h"

#include "base/text.h"
#include "gis/units.h"

#include <regex>

namespace thalweg {
namespace {

std::optional<double> metresIn(const std::string& unit) {
    static const std::vector<std::pair<std::regex, double>> spellings{
        {std::regex(".*survey.*|us[-_ ]?f(ee|oo)?t|f(ee|oo)?t[-_ ]?us"), metresPerSurveyFoot},
        {std::regex("(international )?f(ee|oo)?t"), metresPerFoot},
        {std::regex("m|met(er|re)s?"), 1},
        {std::regex("km|kilomet(er|re)s?"), 1000},
        {std::regex("dm|decimet(er|re)s?"), 0.1},
        {std::regex("cm|centimet(er|re)s?"), 0.01},
        {std::regex("mm|millimet(er|re)s?"), 0.001}};
    constexpr std::size_t longestName = 40;
    for (const auto& [spelling, metres] : spellings) {
        if (std::regex_match(lowered(trimmed(unit).substr(0, longestName)), spelling)) {
            return metres;
        }
    }
    return std::nullopt;
}

} // namespace

double heightUnitOf(GDALDataset& dem) {
    const std::string unit = dem.GetRasterBand(1)->GetUnitType();
    if (const auto metres = metresIn(unit)) {
        return *metres;
    }
    const OGRSpatialReference* reference = dem.GetSpatialRef();
    if (reference != nullptr && reference->IsVertical() != 0) {
        return reference->GetTargetLinearUnits("VERT_CS");
    }
    return unit.empty() ? crsOf(reference).metresPerUnit() : 1;
}

bool declaresDepths(GDALDataset& dem) {
    GDALRasterBand& band = *dem.GetRasterBand(1);
    // A BAG's CRS is one of depths, but this band of it counts upwards.
    if (lowered(band.GetDescription()) == "elevation") {
        return false;
    }
    if (const char* positive = band.GetMetadataItem("positive")) {
        return lowered(positive) == "down";
    }
    OGRAxisOrientation direction = OAO_Up;
    if (const OGRSpatialReference* reference = dem.GetSpatialRef();
        reference != nullptr && reference->IsCompound() != 0) {
        reference->GetAxis(nullptr, 2, &direction);
    }
    return direction == OAO_Down;
}

std::optional<double> fullScaleOf(GDALDataset& dem) {
    GDALRasterBand& band = *dem.GetRasterBand(1);
    if (GDALDataTypeIsInteger(band.GetRasterDataType()) == 0) {
        return std::nullopt;
    }
    const char* bits = band.GetMetadataItem("NBITS", "IMAGE_STRUCTURE");
    // A palette's greys have 8 bits, however few its indices have.
    const auto declared =
        bits != nullptr && band.GetColorTable() == nullptr ? toNumber(bits) : std::nullopt;
    return std::exp2(declared.value_or(GDALGetDataTypeSizeBits(band.GetRasterDataType()))) - 1;
}

} // namespace thalweg
