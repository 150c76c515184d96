#include "gis/crs.h"

#include "base/angles.h"
#include "base/error.h"
#include "base/text.h"
#include "gis/gdal_support.h"
#include "gis/longitudes.h"

#include <ogr_spatialref.h>

namespace thalweg {
namespace {

constexpr double greatestScaleError = 0.01;

std::vector<Point> latticeOver(const Box& box) {
    constexpr int steps = 8;
    std::vector<Point> lattice;
    for (int row = 0; row <= steps; ++row) {
        for (int column = 0; column <= steps; ++column) {
            lattice.push_back(box.low + Point{box.size().x * column, box.size().y * row} / steps);
        }
    }
    return lattice;
}

/// Metres on the ground for a degree of longitude and one of latitude.
Point metresPerDegree(const OGRSpatialReference& globe, double latitude) {
    const double squaredEccentricity = globe.GetSquaredEccentricity();
    const double shrink =
        1 - squaredEccentricity * std::pow(std::sin(latitude * radiansPerDegree), 2);
    const double radius = globe.GetSemiMajor() / std::sqrt(shrink);
    return Point{radius * std::cos(latitude * radiansPerDegree),
                 radius * (1 - squaredEccentricity) / shrink} *
           radiansPerDegree;
}

std::shared_ptr<OGRCoordinateTransformation> transformationBetween(const Crs& from, const Crs& to) {
    startGdal();
    const OGRSpatialReference source = referenceOf(from);
    const OGRSpatialReference target = referenceOf(to);
    return {OGRCreateCoordinateTransformation(&source, &target),
            OGRCoordinateTransformation::DestroyCT};
}

} // namespace

Crs Crs::fromWkt(std::string wkt) {
    Crs crs;
    crs.wkt_ = std::move(wkt);
    return crs;
}

Crs Crs::parse(const std::string& text) {
    if (text.empty() || lowered(text) == "none") {
        return {};
    }
    startGdal();
    OGRSpatialReference reference;
    reference.SetFromUserInput(text.c_str(),
                               OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get());
    Crs crs = crsOf(&reference);
    if (crs.isNone()) {
        throw Error("\"{}\" is not a known CRS. Give a code such as EPSG:32632, or WKT.",
                    printable(text));
    }
    return crs;
}

Crs Crs::lonLat() {
    static const Crs wgs84 = parse("EPSG:4326");
    return wgs84;
}

Crs Crs::geographic() const {
    if (isNone()) {
        return {};
    }
    if (transformationBetween(*this, lonLat())) {
        return lonLat();
    }
    const OGRSpatialReference reference = referenceOf(*this);
    OGRSpatialReference base;
    base.CopyGeogCSFrom(&reference);
    const Crs own = crsOf(&base);
    return !own.isNone() && transformationBetween(*this, own) ? own : Crs();
}

Crs Crs::gridAt(Point lonLat) const {
    if (!isSame(Crs::lonLat())) {
        OGRSpatialReference grid = referenceOf(*this);
        grid.SetTM(0, std::round(nearLongitude(lonLat, 0).x), 1, 0, 0);
        grid.SetProjCS((name() + " / Transverse Mercator").c_str());
        return crsOf(&grid);
    }
    const int zone = static_cast<int>(std::floor(std::fmod(lonLat.x + 540, 360) / 6)) + 1;
    return parse(fmt::format("EPSG:{}", (lonLat.y >= 0 ? 32600 : 32700) + zone));
}

std::string Crs::text() const {
    if (isNone()) {
        return {};
    }
    OGRSpatialReference reference = referenceOf(*this);
    if (reference.GetAuthorityCode(nullptr) == nullptr) {
        reference.AutoIdentifyEPSG();
    }
    if (const char* code = reference.GetAuthorityCode(nullptr)) {
        // A file may carry a code and yet define something else.
        std::string named = fmt::format("{}:{}", reference.GetAuthorityName(nullptr), code);
        OGRSpatialReference known;
        if (known.SetFromUserInput(named.c_str(),
                                   OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) ==
                OGRERR_NONE &&
            isSame(crsOf(&known))) {
            return named;
        }
    }
    return wkt_;
}

std::string Crs::name() const {
    return isNone() ? "no CRS" : printable(referenceOf(*this).GetName());
}

bool Crs::isGeographic() const {
    return !isNone() && referenceOf(*this).IsGeographic() != 0;
}

double Crs::metresPerUnit() const {
    return isNone() || isGeographic() ? 1 : referenceOf(*this).GetLinearUnits();
}

bool Crs::isSame(const Crs& other) const {
    if (wkt_ == other.wkt_ || isNone() || other.isNone()) {
        return wkt_ == other.wkt_;
    }
    const OGRSpatialReference reference = referenceOf(other);
    const std::array<const char*, 2> options{"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", nullptr};
    return referenceOf(*this).IsSame(&reference, options.data()) != 0;
}

bool Crs::isTrueToScale(const Box& lonLat) const {
    if (isNone() || isGeographic() || metresPerUnit() != 1) {
        return false;
    }
    const Crs degrees = geographic();
    if (degrees.isNone()) {
        return true;
    }
    constexpr double stepDegrees = 1e-4;
    const Reprojection project(degrees, *this);
    const OGRSpatialReference globe = referenceOf(degrees);
    return std::ranges::all_of(latticeOver(lonLat), [&](Point probe) {
        const Point step = metresPerDegree(globe, probe.y) * stepDegrees;
        const Point east = (project(probe + Point{stepDegrees, 0}) - project(probe)) / step.x;
        const Point north = (project(probe + Point{0, stepDegrees}) - project(probe)) / step.y;
        // A mirrored grid would swap left banks and right.
        return std::abs(norm(east) - 1) <= greatestScaleError &&
               std::abs(norm(north) - 1) <= greatestScaleError && cross(east, north) > 0;
    });
}

Reprojection::Reprojection(const Crs& from, const Crs& to) {
    if (from.isNone() || to.isNone() || from.isSame(to)) {
        return;
    }
    givesLonLat_ = to.isGeographic();
    transformation_ = transformationBetween(from, to);
    if (!transformation_) {
        throw Error("Coordinates cannot be converted from {} to {}. Save the files in one CRS.",
                    from.name(), to.name());
    }
}

void Reprojection::apply(std::span<Point> points) const {
    if (!transformation_ || points.empty()) {
        return;
    }
    std::vector<double> xs(points.size());
    std::vector<double> ys(points.size());
    std::vector<int> succeeded(points.size());
    std::ranges::transform(points, xs.begin(), &Point::x);
    std::ranges::transform(points, ys.begin(), &Point::y);
    transformation_->Transform(static_cast<int>(points.size()), xs.data(), ys.data(), nullptr,
                               succeeded.data());
    for (std::size_t index = 0; index < points.size(); ++index) {
        points[index] =
            succeeded[index] != 0 ? Point{xs[index], ys[index]} : Point{infinity, infinity};
    }
}

Point Reprojection::operator()(Point point) const {
    apply({&point, 1});
    return point;
}

Box Reprojection::operator()(const Box& box) const {
    std::vector<Point> lattice = latticeOver(box);
    apply(lattice);
    std::erase_if(lattice, [](Point point) { return !isFinite(point); });
    return givesLonLat_ ? lonLatBoundsOf(lattice) : boundsOf(lattice);
}

} // namespace thalweg
