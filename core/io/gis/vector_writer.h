#pragma once

#include "geometry/polygon.h"
#include "gis/crs.h"

#include <filesystem>
#include <variant>

namespace thalweg {

using FieldValue = std::variant<std::monostate, double, int, bool, std::string>;

struct Column {
    std::string name;
    FieldValue example; ///< Any value of the column's type.
};

enum class GeometryKind { Points, Lines, Polygons };

/// Writes a GeoPackage, or a shapefile if the name ends in .shp, one layer after another.
class VectorWriter {
public:
    VectorWriter(const std::filesystem::path& path, Crs crs);
    ~VectorWriter();

    void beginLayer(const std::string& name, GeometryKind kind, const std::vector<Column>& columns);
    void addPoint(Point point, const std::vector<FieldValue>& values);
    void add(const Polyline& line, const std::vector<FieldValue>& values);
    void add(const Polygon& polygon, const std::vector<FieldValue>& values);

    /// The file is complete only once this has returned.
    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace thalweg
