#include "gis/vector_writer.h"

#include "gis/gdal_support.h"

#include <ogrsf_frmts.h>

namespace thalweg {
namespace {

void setPoints(OGRSimpleCurve& curve, const Polyline& points) {
    for (const Point point : points) {
        curve.addPoint(point.x, point.y);
    }
}

OGRFieldType typeOf(const FieldValue& example) {
    if (std::holds_alternative<std::string>(example)) {
        return OFTString;
    }
    return std::holds_alternative<double>(example) ? OFTReal : OFTInteger;
}

struct FieldSetter {
    OGRFeature& feature;
    int field;

    void operator()(std::monostate) const { feature.SetFieldNull(field); }
    void operator()(double value) const { feature.SetField(field, value); }
    void operator()(int value) const { feature.SetField(field, value); }
    void operator()(const std::string& value) const { feature.SetField(field, value.c_str()); }
};

} // namespace

struct VectorWriter::State {
    std::filesystem::path path;
    Crs crs;
    GDALDatasetUniquePtr dataset;
    OGRLayer* layer = nullptr;
    bool inTransaction = false;

    void check(bool succeeded) const {
        if (!succeeded) {
            throwWriteError(path);
        }
    }

    void add(const OGRGeometry& geometry, const std::vector<FieldValue>& values) const {
        OGRFeature feature(layer->GetLayerDefn());
        feature.SetGeometry(&geometry);
        for (int field = 0; field < std::ssize(values); ++field) {
            std::visit(FieldSetter{feature, field}, values[field]);
        }
        check(layer->CreateFeature(&feature) == OGRERR_NONE);
    }
};

VectorWriter::VectorWriter(const std::filesystem::path& path, Crs crs)
    : state_(std::make_unique<State>(State{path, std::move(crs)})) {
    startGdal();
    GDALDriver* driver = GetGDALDriverManager()->GetDriverByName(
        path.extension() == ".shp" ? "ESRI Shapefile" : "GPKG");
    state_->dataset.reset(driver->Create(gdalPath(path).c_str(), 0, 0, 0, GDT_Unknown, nullptr));
    state_->check(state_->dataset != nullptr);
    state_->inTransaction = state_->dataset->StartTransaction() == OGRERR_NONE;
}

VectorWriter::~VectorWriter() = default;

void VectorWriter::beginLayer(const std::string& name, GeometryKind kind,
                              const std::vector<Column>& columns) {
    OGRSpatialReference reference = referenceOf(state_->crs);
    if (state_->crs.isNone()) {
        reference.SetLocalCS("Undefined Cartesian SRS");
    }
    constexpr std::array types{wkbPoint, wkbLineString, wkbPolygon};
    state_->layer = state_->dataset->CreateLayer(name.c_str(), &reference,
                                                 types.at(static_cast<std::size_t>(kind)));
    state_->check(state_->layer != nullptr);
    for (const Column& column : columns) {
        OGRFieldDefn field(column.name.c_str(), typeOf(column.example));
        field.SetSubType(std::holds_alternative<bool>(column.example) ? OFSTBoolean : OFSTNone);
        state_->check(state_->layer->CreateField(&field) == OGRERR_NONE);
    }
}

void VectorWriter::addPoint(Point point, const std::vector<FieldValue>& values) {
    OGRPoint geometry(point.x, point.y);
    state_->add(geometry, values);
}

void VectorWriter::add(const Polyline& line, const std::vector<FieldValue>& values) {
    OGRLineString geometry;
    setPoints(geometry, line);
    state_->add(geometry, values);
}

void VectorWriter::add(const Polygon& polygon, const std::vector<FieldValue>& values) {
    OGRPolygon geometry;
    for (const Ring& points : polygon) {
        OGRLinearRing ring;
        setPoints(ring, points);
        ring.closeRings();
        geometry.addRing(&ring);
    }
    state_->add(geometry, values);
}

void VectorWriter::finish() {
    state_->check(!state_->inTransaction || state_->dataset->CommitTransaction() == OGRERR_NONE);
    finishWriting(std::move(state_->dataset), state_->path);
}

} // namespace thalweg
