#pragma once

#include "base/box.h"

#include <memory>
#include <optional>
#include <string>

class OGRCoordinateTransformation;

namespace thalweg {

/// A coordinate reference system, with x east (or longitude) and y north. A made-up world has none.
class Crs {
public:
    Crs() = default;
    static Crs fromWkt(std::string wkt);

    /// From "EPSG:32632", WKT or a PROJ string. Empty text and "none" give none.
    static Crs parse(const std::string& text);
    static Crs lonLat();

    /// Longitude and latitude for its places: WGS 84 on Earth, or else those of its own planet.
    /// It is none if there is no way to either.
    Crs geographic() const;

    /// For longitude and latitude: a grid in metres about a place, which on Earth is its UTM zone.
    Crs gridAt(Point lonLat) const;

    bool isNone() const { return wkt_.empty(); }
    const std::string& wkt() const { return wkt_; }

    /// Its code, such as "EPSG:32632", where it has one; else its WKT. `parse` reads both.
    std::string text() const;

    /// For messages.
    std::string name() const;

    bool isGeographic() const;
    double metresPerUnit() const;
    bool isSame(const Crs& other) const;

    /// Whether it is projected in metres, and true to scale within 1% all over a region given in
    /// its `geographic` CRS. Without one, being in metres is enough.
    bool isTrueToScale(const Box& lonLat) const;

private:
    std::string wkt_;
};

/// Moves points from one CRS to another. With none on either side, they stay as they are.
/// For one thread at a time.
class Reprojection {
public:
    Reprojection(const Crs& from, const Crs& to);

    /// A point that has no place in the target becomes infinite.
    void apply(std::span<Point> points) const;
    Point operator()(Point point) const;
    /// In longitude and latitude, a box across 180° reaches past it.
    Box operator()(const Box& box) const;

private:
    bool givesLonLat_ = false;
    std::shared_ptr<OGRCoordinateTransformation> transformation_;
};

} // namespace thalweg
