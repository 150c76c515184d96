#include "gis/vector_file.h"

#include "base/error.h"
#include "base/text.h"
#include "gis/archives.h"
#include "gis/gdal_support.h"

#include <ogrsf_frmts.h>

namespace thalweg {
namespace {

Polyline pointsOf(const OGRSimpleCurve& curve) {
    Polyline points(curve.getNumPoints());
    if (!points.empty()) {
        curve.getPoints(&points[0].x, sizeof(Point), &points[0].y, sizeof(Point));
    }
    return points;
}

void addLine(const OGRLineString& line, Feature& feature) {
    feature.lines.push_back(pointsOf(line));
    std::vector<double>& heights = feature.lineHeights.emplace_back();
    for (int index = 0; line.Is3D() != 0 && index < line.getNumPoints(); ++index) {
        heights.push_back(line.getZ(index));
    }
}

void addPolygon(const OGRPolygon& polygon, Feature& feature) {
    Polygon& rings = feature.polygons.emplace_back();
    for (const OGRLinearRing* ring : polygon) {
        Ring& points = rings.emplace_back(pointsOf(*ring));
        if (points.size() > 1 && points.front() == points.back()) {
            points.pop_back();
        }
    }
}

void addGeometry(const OGRGeometry* geometry, Feature& feature) {
    if (geometry == nullptr || geometry->IsEmpty() != 0) {
        return;
    }
    const OGRwkbGeometryType type = wkbFlatten(geometry->getGeometryType());
    if (geometry->hasCurveGeometry() != 0) {
        addGeometry(OGRGeometryUniquePtr(geometry->getLinearGeometry()).get(), feature);
    } else if (type == wkbPoint) {
        feature.points.push_back({geometry->toPoint()->getX(), geometry->toPoint()->getY()});
    } else if (type == wkbLineString) {
        addLine(*geometry->toLineString(), feature);
    } else if (type == wkbPolygon) {
        addPolygon(*geometry->toPolygon(), feature);
    } else if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection) != 0) {
        for (const OGRGeometry* part : *geometry->toGeometryCollection()) {
            addGeometry(part, feature);
        }
    }
}

LayerInfo describe(OGRLayer& layer) {
    LayerInfo info{printable(layer.GetName()), crsOf(layer.GetSpatialRef())};
    OGRFeatureDefn& definition = *layer.GetLayerDefn();
    for (int field = 0; field < definition.GetFieldCount(); ++field) {
        info.columns.emplace_back(definition.GetFieldDefn(field)->GetNameRef());
        info.columnIsText.push_back(definition.GetFieldDefn(field)->GetType() == OFTString);
    }
    const OGRwkbGeometryType type = wkbFlatten(layer.GetGeomType());
    const auto mayHave = [&](OGRwkbGeometryType single, OGRwkbGeometryType multiple) {
        return type == wkbUnknown || type == wkbGeometryCollection ||
               OGR_GT_IsSubClassOf(type, single) != 0 || OGR_GT_IsSubClassOf(type, multiple) != 0;
    };
    info.mayHaveLines = mayHave(wkbCurve, wkbMultiCurve);
    info.mayHavePolygons = mayHave(wkbSurface, wkbMultiSurface);
    return info;
}

/// OpenStreetMap keeps its rarer tags in one column, as "key"=>"value" pairs.
std::string tagValue(std::string_view tags, const std::string& key) {
    const std::string opening = '"' + key + "\"=>\"";
    const std::size_t found = tags.find(opening);
    if (found == std::string_view::npos) {
        return {};
    }
    tags.remove_prefix(found + opening.size());
    return std::string(tags.substr(0, tags.find('"')));
}

std::string valueOf(const OGRFeature& feature, const std::string& column, int field,
                    int tagsField) {
    if (field < 0) {
        return tagsField < 0 ? "" : tagValue(feature.GetFieldAsString(tagsField), column);
    }
    if (!feature.IsFieldSetAndNotNull(field)) {
        return {};
    }
    if (feature.GetFieldDefnRef(field)->GetType() == OFTReal) {
        return fmt::format("{}", feature.GetFieldAsDouble(field));
    }
    return std::string(trimmed(feature.GetFieldAsString(field)));
}

void requireShapefileParts(const std::string& path) {
    if (lowered(CPLGetExtension(path.c_str())) != "shp") {
        return;
    }
    for (const auto& [lower, upper] : {std::pair("shx", "SHX"), std::pair("dbf", "DBF")}) {
        VSIStatBufL status;
        if (VSIStatL(CPLResetExtension(path.c_str(), lower), &status) != 0 &&
            VSIStatL(CPLResetExtension(path.c_str(), upper), &status) != 0) {
            throw Error("{}: its .{} file is missing. A shapefile is several files; keep the .shp, "
                        ".shx, .dbf and .prj together.",
                        printable(CPLGetFilename(path.c_str())), lower);
        }
    }
}

constexpr auto vectorEndings =
    std::to_array<std::string_view>({".shp", ".gpkg", ".geojson", ".kml", ".gdb/", ".osm", ".pbf"});

std::vector<std::string> sourcesIn(const std::filesystem::path& path) {
    if (!isArchive(path)) {
        return {gdalPath(path)};
    }
    std::vector<std::string> sources;
    std::ranges::transform(membersOf(path, vectorEndings), std::back_inserter(sources),
                           &ArchiveMember::source);
    return sources;
}

GDALDatasetUniquePtr openVectors(const std::string& path) {
    requireShapefileParts(path);
    const std::array<const char*, 5> csvOptions{
        "X_POSSIBLE_NAMES=x,lon,longitude,easting", "Y_POSSIBLE_NAMES=y,lat,latitude,northing",
        "GEOM_POSSIBLE_NAMES=wkt,geometry,geom,the_geom,wkt_geom,shape", "KEEP_GEOM_COLUMNS=NO",
        nullptr};
    const bool isCsv = lowered(CPLGetExtension(path.c_str())) == "csv";
    return GDALDatasetUniquePtr(GDALDataset::Open(path.c_str(),
                                                  GDAL_OF_VECTOR | GDAL_OF_VERBOSE_ERROR, nullptr,
                                                  isCsv ? csvOptions.data() : nullptr));
}

} // namespace

bool archiveHoldsVectors(const std::filesystem::path& archive) {
    return !sourcesIn(archive).empty();
}

std::size_t Feature::vertexCount() const {
    std::size_t count = points.size();
    for (const Polyline& line : lines) {
        count += line.size();
    }
    for (const Polygon& polygon : polygons) {
        for (const Ring& ring : polygon) {
            count += ring.size();
        }
    }
    return count;
}

Box Feature::bounds() const {
    Box box = boundsOf(points);
    for (const Polyline& line : lines) {
        box.add(boundsOf(line));
    }
    for (const Polygon& polygon : polygons) {
        for (const Ring& ring : polygon) {
            box.add(boundsOf(ring));
        }
    }
    return box;
}

struct VectorFile::Sources {
    std::vector<GDALDatasetUniquePtr> datasets;
    std::vector<OGRLayer*> layers;
};

VectorFile::VectorFile(const std::filesystem::path& path)
    : path_(path), sources_(std::make_unique<Sources>()) {
    requireExists(path);
    startGdal();
    for (const std::string& member : sourcesIn(path)) {
        GDALDataset* dataset = sources_->datasets.emplace_back(openVectors(member)).get();
        if (dataset == nullptr || CPLGetLastErrorType() >= CE_Failure) {
            throw Error(
                "{}: cannot be read as GIS data. {} It may be cut short or damaged; export it "
                "again, for example as a GeoPackage.",
                toText(path), gdalComplaint());
        }
        for (OGRLayer* layer : dataset->GetLayers()) {
            sources_->layers.push_back(layer);
            layers_.push_back(describe(*layer));
        }
        CPLErrorReset();
    }
    if (sources_->datasets.empty()) {
        throw Error(
            "{}: the archive is damaged, or holds no shapefile, GeoPackage, GeoJSON, KML or "
            "geodatabase. Unpack it and name the file itself.",
            toText(path));
    }
}

VectorFile::~VectorFile() = default;

bool VectorFile::isOpenStreetMap() const {
    return std::string_view(sources_->datasets.front()->GetDriverName()) == "OSM";
}

void VectorFile::read(std::size_t layerNumber, const std::vector<std::string>& columns,
                      const std::function<void(Feature)>& take) {
    OGRLayer* layer = sources_->layers[layerNumber];
    // The OpenStreetMap driver reads a file once, and holds every other layer's features in memory
    // unless it is told beforehand that they are not wanted.
    const GDALDatasetUniquePtr reopened =
        isOpenStreetMap() ? openVectors(sources_->datasets.front()->GetDescription()) : nullptr;
    if (reopened) {
        reopened->ExecuteSQL(fmt::format("SET interest_layers = {}", layer->GetName()).c_str(),
                             nullptr, nullptr);
        layer = reopened->GetLayerByName(layer->GetName());
    }
    std::vector<int> fields(columns.size());
    OGRFeatureDefn& definition = *layer->GetLayerDefn();
    std::ranges::transform(columns, fields.begin(), [&](const std::string& column) {
        return definition.GetFieldIndex(column.c_str());
    });
    const int tagsField = definition.GetFieldIndex("other_tags");

    for (bool more = true; more;) {
        CPLErrorReset();
        const OGRFeatureUniquePtr source(layer->GetNextFeature());
        // An OpenStreetMap extract has broken outlines at its edges, which the driver skips.
        if (CPLGetLastErrorType() >= CE_Failure && (!source || !isOpenStreetMap())) {
            throw Error("{}: layer {} is cut short or damaged. {} Copy or export the file again.",
                        toText(path_), layers_[layerNumber].name, gdalComplaint());
        }
        more = source != nullptr;
        if (more) {
            Feature feature{.id = source->GetFID()};
            addGeometry(source->GetGeometryRef(), feature);
            for (std::size_t index = 0; index < columns.size(); ++index) {
                feature.values.push_back(
                    valueOf(*source, columns[index], fields[index], tagsField));
            }
            take(std::move(feature));
        }
    }
}

} // namespace thalweg
