#pragma once

#include "gis/dem.h"
#include "gis/fill_values.h"
#include "gis/height_values.h"
#include "gis/raster_files.h"

namespace thalweg {

/// What all the tiles of a DEM have in common, as judged from a few of them.
struct DemSurvey {
    Packing packing = Packing::Band;
    /// Its floats run from 0 to 1, as a fraction of its range of height.
    bool isNormalised = false;
    bool isMostlyPositive = true;
    double reliefUnits = 0;
    /// For a tile that has one value all over, and so nothing to compare it with.
    Transects transects;
};

DemSurvey surveyDem(const std::vector<RasterFile>& files, HeightEncoding encoding);

/// One raster of a DEM. It is for one thread at a time.
class DemTile {
public:
    DemTile(RasterFile file, const DemSettings& settings, std::shared_ptr<const DemSurvey> survey);

    const std::string& name() const { return file_.name; }
    const Crs& crs() const { return crs_; }
    const std::optional<GeoTransform>& place() const { return place_; }
    const Box& pixels() const { return pixels_; }
    double heightUnit() const { return heightUnit_; }
    HeightScale scale() const { return scale_; }
    Packing packing() const { return survey_->packing; }
    GDALDatasetUniquePtr open() const { return file_.open(); }

    /// Heights in metres, resampled to the nearest pixel, with not-a-number in holes.
    Raster read(const Box& part, int columns, int rows);

    /// Frees its file until the next read.
    void close() { dataset_.reset(); }

private:
    FillValues findFill() const;
    Raster readWithoutFill(const FillValues& fill, const Box& part, int columns, int rows) const;

    RasterFile file_;
    std::shared_ptr<const DemSurvey> survey_;
    GDALDatasetUniquePtr dataset_;
    Crs crs_;
    std::optional<GeoTransform> place_;
    Box pixels_;
    double heightUnit_ = 1;
    HeightScale scale_;
    std::optional<FillValues> fill_;
};

} // namespace thalweg
