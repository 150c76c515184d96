#include "gis/dem.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "gis/longitudes.h"
#include "gis/mosaic.h"
#include "mesh_files/mesh_file.h"
#include "mesh_files/mesh_ground.h"

#include <gdalwarper.h>

#include <mutex>

namespace thalweg {
namespace {

/// Lets GDAL work on a raster's own memory.
GDALDatasetUniquePtr wrap(Raster& raster, GeoTransform transform) {
    GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
        "", raster.columns, raster.rows, 0, GDT_Float32, nullptr));
    CPLStringList options;
    options.SetNameValue("DATAPOINTER",
                         fmt::format("{}", static_cast<void*>(raster.values.data())).c_str());
    dataset->AddBand(GDT_Float32, options.List());
    dataset->GetRasterBand(1)->SetNoDataValue(noValue);
    dataset->SetGeoTransform(transform.data());
    return dataset;
}

/// A transverse Mercator grid cannot show the far side of the globe, so of a DEM of the world it
/// takes the part about its own meridian.
Box usablePartOf(const DemInfo& dem, const Crs& crs) {
    constexpr double farthestDegrees = 30;
    const OGRSpatialReference reference = referenceOf(crs);
    const char* projection = crs.isNone() ? nullptr : reference.GetAttrValue("PROJECTION");
    if (!dem.crs.isGeographic() || dem.bounds.size().x < 2 * farthestDegrees ||
        projection == nullptr || std::string_view(projection) != SRS_PT_TRANSVERSE_MERCATOR) {
        return dem.bounds;
    }
    const double meridian = nearLongitude({reference.GetNormProjParm(SRS_PP_CENTRAL_MERIDIAN), 0},
                                          dem.bounds.centre().x)
                                .x;
    return {{meridian - farthestDegrees, std::max(dem.bounds.low.y, -90.0)},
            {meridian + farthestDegrees, std::min(dem.bounds.high.y, 90.0)}};
}

class Dem : public RasterSource {
public:
    Dem(const DemSettings& settings, const Crs& crs)
        : name_(toText(settings.files.at(0))),
          mosaic_(settings),
          ownCrs_(mosaic_.info().crs),
          crs_(crs),
          toOwnCrs_(crs, ownCrs_),
          isReprojected_(!crs.isNone() && !ownCrs_.isNone() && !crs.isSame(ownCrs_)),
          isInDegrees_(isReprojected_ && ownCrs_.isGeographic()) {
        const Reprojection toWorkingCrs(ownCrs_, crs);
        const Box usable = usablePartOf(mosaic_.info(), crs);
        bounds_ = toWorkingCrs(usable);
        const auto place = [&](Point pixel) {
            return toWorkingCrs(applied(mosaic_.toMap(), pixel));
        };
        const Point middle = applied(mosaic_.toPixels(), usable.centre());
        pixelSize_ = std::min(distance(place(middle), place(middle + Point{1, 0})),
                              distance(place(middle), place(middle + Point{0, 1})));
        if (bounds_.empty() || !(pixelSize_ > 0 && pixelSize_ < infinity)) {
            throw Error("{}: it has no place in {}. Check its CRS.", name_, crs.name());
        }
        key_ = hashOf(crs.wkt(), mosaic_.key(), nameOf(settings.encoding));
        for (const std::filesystem::path& file : settings.files) {
            key_ = hashOf(key_, gdalPath(file), keyOfWriteTime(file));
        }
    }

    Key key() const override { return key_; }
    Box bounds() const override { return bounds_; }
    PixelGrid grid() const override { return {{bounds_.low.x, bounds_.high.y}, pixelSize_}; }

    Raster read(const Window& window) const override {
        Raster heights(window.columns, window.rows, noValue);
        if (!window.bounds().touches(bounds_)) {
            return heights;
        }
        const std::scoped_lock lock(mutex_);
        const double coarsening = std::max(1.0, window.pixelSize / pixelSize_);
        const Box wanted = applied(mosaic_.toPixels(), inOwnCrs(window.bounds()))
                               .grown(2 * coarsening)
                               .intersection(mosaic_.extent());
        const Box part{{std::round(wanted.low.x), std::round(wanted.low.y)},
                       {std::round(wanted.high.x), std::round(wanted.high.y)}};
        if (part.size().x >= 1 && part.size().y >= 1) {
            const Point size = part.size() / std::floor(coarsening + 1e-6);
            Raster source = mosaic_.read(part, static_cast<int>(std::ceil(size.x)),
                                         static_cast<int>(std::ceil(size.y)));
            resample(source, part, window, heights);
        }
        return heights;
    }

private:
    Box inOwnCrs(const Box& box) const {
        const Box own = toOwnCrs_(box);
        if (!isInDegrees_ || own.empty()) {
            return own;
        }
        const Point shift =
            nearLongitude(own.centre(), mosaic_.info().bounds.centre().x) - own.centre();
        return {own.low + shift, own.high + shift};
    }

    void resample(Raster& source, const Box& part, const Window& window, Raster& target) const {
        const GeoTransform& toMap = mosaic_.toMap();
        const Point corner = applied(toMap, part.low);
        const Point step{part.size().x / source.columns, part.size().y / source.rows};
        const auto from = wrap(source, {corner.x, toMap[1] * step.x, toMap[2] * step.y, corner.y,
                                        toMap[4] * step.x, toMap[5] * step.y});
        const auto to = wrap(target, geoTransformOf(window));
        constexpr double greatestErrorPixels = 0.02;
        if (GDALReprojectImage(from.get(), isReprojected_ ? ownCrs_.wkt().c_str() : nullptr,
                               to.get(), isReprojected_ ? crs_.wkt().c_str() : nullptr,
                               GRA_Bilinear, 0, greatestErrorPixels, nullptr, nullptr,
                               nullptr) != CE_None) {
            throw Error("{}: it cannot be brought into {}. {} Check its CRS.", name_, crs_.name(),
                        gdalComplaint());
        }
    }

    std::string name_;
    mutable Mosaic mosaic_;
    Crs ownCrs_;
    Crs crs_;
    Reprojection toOwnCrs_;
    bool isReprojected_;
    bool isInDegrees_;
    Box bounds_;
    double pixelSize_ = 1;
    Key key_ = 0;
    mutable std::mutex mutex_;
};

} // namespace

bool DemSettings::isMesh() const {
    return std::ranges::any_of(files, isMeshFile);
}

DemInfo inspectDem(const DemSettings& settings) {
    return settings.isMesh() ? DemInfo{.bounds = openDem(settings, {})->bounds()}
                             : Mosaic(settings).info();
}

std::shared_ptr<const RasterSource> openDem(const DemSettings& settings, const Crs& crs) {
    return settings.isMesh() ? openMeshGround(settings.files, settings.frame)
                             : std::make_shared<Dem>(settings, crs);
}

} // namespace thalweg
